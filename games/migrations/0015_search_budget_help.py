import django.core.validators
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_training"),
    ]

    operations = [
        migrations.AlterField(
            model_name="botprofile",
            name="playouts",
            field=models.PositiveIntegerField(
                default=0,
                help_text="Imagined deals for one move, up to 50,000. Only an expert uses them. The defaults take under a second.",
                validators=[
                    django.core.validators.MinValueValidator(0),
                    django.core.validators.MaxValueValidator(50000),
                ],
                verbose_name="search budget",
            ),
        ),
    ]

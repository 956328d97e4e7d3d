from django import template

from accounts.faces import FACES, face_class

register = template.Library()


@register.inclusion_tag("accounts/faces.html")
def face_buttons(worn: str) -> dict[str, object]:
    """A submit button for each avatar, with the one of this CSS class pressed."""
    return {"worn": worn, "faces": [(key, face_class(key, 0), name) for key, name in FACES.items()]}

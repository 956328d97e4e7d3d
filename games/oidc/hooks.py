from django.conf import settings

from accounts.ways_in import Provider
from games.oidc import links

own_data = links.export


def sign_in_provider() -> Provider | None:
    if not settings.OIDC_ISSUER:
        return None
    return Provider(
        name=settings.OIDC_NAME,
        is_only_way=settings.OIDC_ONLY,
        knows=links.is_linked,
        sign_in_route="account_login_oidc",
        confirm_route="oidc_confirm",
        return_route="oidc_callback",
    )

"""allauth's pages are picked one by one: some of the rest would be open to guests."""

from allauth.account import views as allauth
from django.urls import include, path, re_path

from accounts import views
from accounts.decorators import registered_required, unless_registered
from accounts.second_factor.guards import fresh_proof_required
from accounts.sign_in_limits import (
    PASSWORD_CHANGES,
    RESET_LINKS,
    RESETS_BY_ADDRESS,
    RESETS_BY_EMAIL,
    SIGN_INS,
    SIGN_UPS,
    email_key,
    rate_limited,
    user_key,
)
from accounts.ways_in import entrance, password_page

sign_up = rate_limited(views.SignupView.as_view(), SIGN_UPS)
sign_in = rate_limited(allauth.login, SIGN_INS)
change_password = rate_limited(allauth.password_change, PASSWORD_CHANGES, by=user_key)
set_password = rate_limited(allauth.password_set, PASSWORD_CHANGES, by=user_key)
reset_password = rate_limited(
    rate_limited(views.reset_password, RESETS_BY_EMAIL, by=email_key), RESETS_BY_ADDRESS
)
follow_reset_link = rate_limited(views.ResetLinkView.as_view(), RESET_LINKS)
confirm_email = views.ConfirmEmailView.as_view()
sign_up, sign_in = entrance(sign_up), entrance(sign_in, admins_too=True)
change_password = password_page(registered_required(change_password))
set_password = password_page(fresh_proof_required(set_password))

urlpatterns = [
    path("", views.account, name="account"),
    path("name/", views.change_name, name="account_name"),
    path("avatar/", views.choose_avatar, name="account_avatar"),
    path("language/", views.choose_language, name="account_language"),
    path("signup/", unless_registered(sign_up), name="account_signup"),
    path("login/", unless_registered(sign_in), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("devices/logout/", views.sign_out_devices, name="sign_out_devices"),
    path("devices/<id:device_id>/logout/", views.sign_out_devices, name="sign_out_device"),
    path("", include("accounts.second_factor.urls")),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("delete/", views.delete_account, name="account_delete"),
    path("sanctions/<id:sanction_id>/read/", views.acknowledge, name="acknowledge"),
    path("email/", views.change_email, name="account_email"),
    path("email/send/", views.send_confirmation, name="account_send_confirmation"),
    path("email/confirm/<text:key>/", confirm_email, name="account_confirm_email"),
    path("password/change/", change_password, name="account_change_password"),
    # For an account that was made without one, as by a provider or `createsuperuser --noinput`.
    path("password/set/", set_password, name="account_set_password"),
    path("password/reset/", reset_password, name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        follow_reset_link,
        name="account_reset_password_from_key",
    ),
]

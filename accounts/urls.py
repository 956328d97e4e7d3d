"""allauth's pages are picked one by one: the rest would let a guest set a password or an email."""

from allauth.account import views as allauth
from django.urls import path, re_path

from accounts import views
from accounts.decorators import registered_required, unless_registered

urlpatterns = [
    path("", views.account, name="account"),
    path("signup/", unless_registered(allauth.signup), name="account_signup"),
    path("login/", unless_registered(allauth.login), name="account_login"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("email/", views.change_email, name="account_email"),
    path(
        "password/change/",
        registered_required(allauth.password_change),
        name="account_change_password",
    ),
    path("password/reset/", views.reset_password, name="account_reset_password"),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    path(
        "password/reset/key/done/",
        allauth.password_reset_from_key_done,
        name="account_reset_password_from_key_done",
    ),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        allauth.password_reset_from_key,
        name="account_reset_password_from_key",
    ),
]

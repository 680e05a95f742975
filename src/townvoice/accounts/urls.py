"""The addresses of the pages for accounts."""

from django.urls import path

from townvoice.accounts.views import entry, owner, removal

app_name = "accounts"
urlpatterns = [
    path("", entry.profile, name="profile"),
    path("sign-in/", entry.sign_in, name="sign_in"),
    path("sign-out/", entry.sign_out, name="sign_out"),
    path("sign-up/", entry.sign_up, name="sign_up"),
    path("close/", entry.close, name="close"),
    path("owner/<token>/", entry.claim, name="claim"),
    path("password/<int:id>/<token>/", entry.set_password, name="set_password"),
    path("people/", owner.everyone, name="people"),
    path("people/sign-up/", owner.switch_sign_up, name="switch_sign_up"),
    path("people/<int:id>/role/", owner.change_role, name="change_role"),
    path("people/<int:id>/link/", owner.make_link, name="make_link"),
    path("removal/", removal.ask, name="removal"),
    path("removal/requests/", removal.queue, name="removals"),
    path("removal/requests/<int:id>/", removal.close, name="close_removal"),
]

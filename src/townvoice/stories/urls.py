"""The addresses of the stories' pages, public and on the Desk."""

from django.urls import path

from townvoice.stories.views import desk, pages

app_name = "stories"
urlpatterns = [
    path("stories/", pages.stories, name="stories"),
    path("stories/<int:id>/", pages.story, name="story"),
    path("stories/<int:id>/feed.atom", pages.feed, name="feed"),
    path("edit/stories/", desk.stories, name="desk"),
    path("edit/stories/start/<str:slug>/", desk.start, name="start"),
    path("edit/stories/choose/", desk.choose, name="choose"),
    path("edit/stories/<int:id>/", desk.story, name="edit"),
    path("edit/stories/<int:id>/act/", desk.act, name="act"),
]

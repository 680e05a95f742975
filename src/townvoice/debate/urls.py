"""The addresses of the debate's pages."""

from django.urls import path

from townvoice.debate.views import moderation, reading, writing

app_name = "debate"
urlpatterns = [
    path("", reading.home, name="home"),
    path("brief/<slug>/", reading.town_brief, name="brief"),
    path("meetings/<slug:key>/", reading.meeting, name="meeting"),
    path("meetings/<slug:key>.<slug:suffix>", reading.download, name="download"),
    path("meetings/<slug:key>/sentence/", writing.sentence, name="sentence"),
    path("posts/<int:id>/", writing.post, name="post"),
    path("posts/<int:id>/answer/", writing.answer, name="answer"),
    path("posts/<int:id>/edit/", writing.edit, name="edit"),
    path("posts/<int:id>/delete/", writing.delete, name="delete"),
    path("posts/<int:id>/report/", writing.report, name="report"),
    path("posts/<int:id>/judge/", moderation.judge, name="judge"),
    path("moderation/", moderation.queue, name="moderation"),
]

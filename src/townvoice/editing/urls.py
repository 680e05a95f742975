"""The addresses of the Desk's pages."""

from django.urls import path

from townvoice.editing.views import adding, correcting, following, items, labelling, managing, speakers

app_name = "editing"
urlpatterns = [
    path("", correcting.review, name="review"),
    path("meetings/<slug:key>/", correcting.meeting, name="meeting"),
    path("meetings/<slug:key>/items/", items.items, name="items"),
    path("meetings/<slug:key>/agenda/", items.agenda, name="agenda"),
    path("meetings/<slug:key>/log/", correcting.log, name="log"),
    path("meetings/<slug:key>/check/", correcting.check, name="check"),
    path("meetings/<slug:key>/details/", managing.details, name="details"),
    path("meetings/<slug:key>/replace/", adding.replace, name="replace"),
    path("meetings/<slug:key>/make-meeting/", managing.make_meeting, name="make_meeting"),
    path("meetings/<slug:key>/remove/", managing.remove, name="remove"),
    path("fixes/<int:id>/undo/", correcting.undo, name="undo"),
    path("speakers/", speakers.speakers, name="speakers"),
    path("speakers/undo/<int:id>/", speakers.undo, name="undo_person"),
    path("speakers/<str:slug>/decide/", speakers.decide, name="decide_person"),
    path("speakers/<str:slug>/<slug:key>/", speakers.person, name="speaker"),
    path("labels/", labelling.overview, name="agreement"),
    path("labels/<slug:key>/", labelling.label, name="label"),
    path("labels/<slug:key>/agreement/", labelling.comparison, name="comparison"),
    path("sources/", following.sources, name="sources"),
    path("sources/<int:id>/", following.sources, name="source"),
    path("sources/<int:id>/act/", following.act, name="source_action"),
    path("add/", adding.add, name="add"),
    path("add/<int:id>/", adding.progress, name="upload"),
]

"""The addresses of the site's pages."""

from django.urls import include, path
from django.views.generic import RedirectView, TemplateView

from townvoice.web.api import api
from townvoice.web.views import item, meeting, overview, remark, search, town

pages = [
    path("", overview.home, name="home"),
    path("topics/", overview.topics, name="topics"),
    path("sources/", overview.sources, name="sources"),
    path("about/", TemplateView.as_view(template_name="web/about.html"), name="about"),
    path("search/", search.search, name="search"),
    path("search.csv", search.spreadsheet, name="csv"),
    path("search.atom", search.feed, name="feed"),
    path("remarks/<slug:id>/", remark.remark, name="remark"),
    path("items/", item.items, name="items"),
    path("items/<slug:id>/", item.item, name="item"),
    path("recaps.atom", town.recaps, name="recaps"),
    path("towns/", town.towns, name="towns"),
    path("towns/<slug>/", town.town, name="town"),
    path("towns/<slug>/recaps.atom", town.recaps, name="recaps"),
    path("meetings/", overview.meetings, name="meetings"),
    path("meetings/<slug:key>/", meeting.meeting, name="meeting"),
    path("meetings/<slug:key>/chart/", meeting.chart, name="chart"),
    path("meetings/<slug:key>/vector/", meeting.vector, name="vector"),
    path("meetings/<slug:key>/related/", meeting.related, name="related"),
    path("meetings/<slug:key>/recording", meeting.recording, name="recording"),
]

urlpatterns = [
    path("", include((pages, "web"))),
    path("", include("townvoice.stories.urls")),
    path("accounts/", include("townvoice.accounts.urls")),
    path("debate/", include("townvoice.debate.urls")),
    path("edit/", include("townvoice.editing.urls")),
    path("api/docs", RedirectView.as_view(pattern_name="api:openapi-view")),
    path("api/", api.urls),
]

"""Add a meeting, or a better transcript of one, from a file or a URL, and watch its progress."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render

from townvoice.accounts.access import account, editors_only, refusals
from townvoice.editing import uploads
from townvoice.editing.forms import TranscriptForm, UploadForm
from townvoice.editing.models import Upload
from townvoice.library.models import Meeting, Status, Town
from townvoice.web.settings import UPLOAD_LIMIT

RECENT = 12


@editors_only
def add(request: HttpRequest) -> HttpResponse:
    form = UploadForm(request)
    if upload := _begin(request, form):
        return redirect("editing:upload", upload.pk)
    uploads.notice_stopped()
    context = {"form": form, "towns": Town.objects.all(), "limit": UPLOAD_LIMIT}
    return render(request, "editing/add.html", context | {"uploads": Upload.objects.all()[:RECENT]})


@editors_only
def replace(request: HttpRequest, key: str) -> HttpResponse:
    meeting, form = get_object_or_404(Meeting, key=key, status=Status.ANALYSED), TranscriptForm(request)
    if upload := _begin(request, form, intent="replace", meeting=meeting, town=meeting.town.name):
        return redirect("editing:upload", upload.pk)
    return render(request, "editing/replace.html", {"form": form, "meeting": meeting, "limit": UPLOAD_LIMIT})


@editors_only
def progress(request: HttpRequest, id: int) -> HttpResponse:
    uploads.notice_stopped()
    upload = get_object_or_404(Upload, pk=id)
    if request.method == "POST":
        with refusals(request):
            uploads.decide(upload, request.POST.get("intent", ""))
        return redirect("editing:upload", id)
    page = "editing/parts/progress.html" if "X-Fragment" in request.headers else "editing/upload.html"
    return render(request, page, {"upload": upload})


def _begin(request: HttpRequest, form: TranscriptForm, **given: object) -> Upload | None:
    """Start on what a valid form sent. A refusal is shown on the form."""
    if form.is_valid():
        with refusals(request, form):
            sent, user = dict(form.cleaned_data), account(request)
            file, agenda = sent.pop("file"), sent.pop("agenda", None)
            # Otherwise an editor could have the site read pages that only its own network can reach.
            upload = Upload(**sent, **given, author=user.username, trust_private=user.is_superuser)
            upload.file_name = file.name if file else ""
            uploads.begin(upload, file.chunks() if file else (), agenda)
            return upload
    return None

"""The pages that change a meeting's details, make a document into a meeting, and remove a meeting."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from townvoice.accounts.access import editors_only, refusals
from townvoice.editing.forms import DetailsForm
from townvoice.library import upkeep
from townvoice.library.models import Meeting, Town
from townvoice.words import counted


@editors_only
def details(request: HttpRequest, key: str) -> HttpResponse:
    meeting = get_object_or_404(Meeting, key=key)
    form = DetailsForm(request, initial={name: getattr(meeting, name) for name in DetailsForm.base_fields})
    if form.is_valid():
        with refusals(request, form):
            upkeep.edit(meeting, **form.cleaned_data, undated=form.cleaned_data["date"] is None)
            messages.success(request, "The meeting’s details are saved.")
            return redirect("web:meeting", key)
    return render(
        request, "editing/details.html", {"meeting": meeting, "form": form, "towns": Town.objects.all()}
    )


@editors_only
@require_POST
def make_meeting(request: HttpRequest, key: str) -> HttpResponse:
    document = get_object_or_404(Meeting, key=key)
    with refusals(request):
        unplaced = upkeep.make_meeting(document)
        messages.success(
            request, f"It is now a meeting, with {counted(document.remark_count, 'public remark')}."
        )
        for line in unplaced:
            messages.warning(request, f"This could not be placed. {line}")
    return redirect("editing:meeting", key)


@editors_only
def remove(request: HttpRequest, key: str) -> HttpResponse:
    """Say what would go with the meeting, and remove it once the editor has agreed to just that."""
    meeting = get_object_or_404(Meeting, key=key)
    work = ", ".join(counted(count, name) for name, count in upkeep.peoples_work(meeting).items())
    if request.method == "POST" and request.POST.get("work", "") != work:
        messages.error(request, "Someone has just worked on this meeting. Look again at what would go.")
    elif request.method == "POST":
        with refusals(request):
            name = str(meeting)
            backup = upkeep.remove(
                [meeting], force=bool(work), tell=lambda said: messages.warning(request, said)
            )
            kept = f" The library as it was is in its backups folder, as {backup.name}." if backup else ""
            messages.success(request, f"{name} is removed.{kept}")
            return redirect("editing:review")
    return render(request, "editing/remove.html", {"meeting": meeting, "work": work})

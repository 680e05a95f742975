"""The editors' queue."""

from django.contrib import messages
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.urls import reverse
from django.views.decorators.http import require_POST

from townvoice.accounts.access import editors_only, onward, refusals
from townvoice.debate import posting, threads
from townvoice.debate.models import Post, State

PAGE = 20


@editors_only
def queue(request: HttpRequest) -> HttpResponse:
    hidden = request.GET.get("show") == "hidden"
    listed = threads.posts().filter(state=State.HIDDEN).reverse() if hidden else threads.awaiting_judgement()
    page = Paginator(listed.prefetch_related("reports__reporter"), PAGE).get_page(request.GET.get("page"))
    context = {"hidden": hidden, "page": page, "lines": threads.lines(page, request.user)}
    return render(request, "debate/moderation.html", context)


@editors_only
@require_POST
def judge(request: HttpRequest, id: int) -> HttpResponse:
    post, publish = get_object_or_404(Post, pk=id), request.POST.get("verdict") == "publish"
    with refusals(request):
        seen_as, edition = request.POST.get("seen_as", State.WAITING), request.POST.get("edition", "")
        posting.moderate(post, publish=publish, seen_as=seen_as, edition=edition)
        messages.success(request, f"The post by {post.author_name} is {post.state}.")
    return onward(request, reverse("debate:moderation"))

"""The API's manual, drawn from its OpenAPI schema as a plain page: it needs no script and no other site."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from ninja import NinjaAPI
from ninja.openapi.docs import DocsBase


class PlainDocs(DocsBase):
    def render_page(self, request: HttpRequest, api: NinjaAPI, **kwargs: Any) -> HttpResponse:
        schema = api.get_openapi_schema()
        operations = [
            item["get"]
            | {
                "path": path,
                "parameters": [each | {"type": _type(each["schema"])} for each in item["get"]["parameters"]],
                "reply": _type(item["get"]["responses"][200]["content"]["application/json"]["schema"]),
            }
            for path, item in schema["paths"].items()
        ]
        replies = {
            name: [
                (field, _type(about), about.get("description", ""))
                for field, about in shape["properties"].items()
            ]
            for name, shape in schema["components"]["schemas"].items()
            if "required" in shape  # the others are groups of parameters
        }
        context = {"api": api, "operations": operations, "replies": replies.items()}
        return render(request, "web/api.html", context)


def _type(schema: dict[str, Any]) -> str:
    """Return an OpenAPI type in a few words, such as "list of string"."""
    if "$ref" in schema:
        return str(schema["$ref"].rpartition("/")[2])
    if "anyOf" in schema:
        return " or ".join(map(_type, schema["anyOf"]))
    if "items" in schema:
        return f"list of {_type(schema['items'])}"
    if isinstance(schema.get("additionalProperties"), dict):
        return f"map to {_type(schema['additionalProperties'])}"
    return ", ".join(schema.get("enum", [schema.get("format") or schema.get("type", "any")]))

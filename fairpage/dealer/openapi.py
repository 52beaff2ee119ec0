"""The service's OpenAPI document, drawn from its routes."""

import json
import re
from importlib.resources import files

from fairpage.core.messages import Json
from fairpage.dealer import schemas
from fairpage.dealer.routes import ROUTES, Route, create_match, list_matches

ERRORS = {
    400: "The body, or a part of the address, cannot be read.",
    401: "The token is missing or wrong.",
    403: "The site's token may only read.",
    404: "There is no such match or history.",
    409: "The match's state forbids the call, and the code says why.",
    413: f"The body is larger than {schemas.MAX_BODY} bytes.",
    503: "The database is locked, full or away. Make the same call again.",
}
STATUSES = {"anyone": [503], "site": [401, 404, 503], "game": list(ERRORS)}
TOKENS = {"anyone": [], "site": ["game", "site"], "game": ["game"]}


def document() -> Json:
    paths: Json = {}
    for route in ROUTES:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route)
    record = json.loads((files("fairpage") / "backend/record.schema.json").read_bytes())
    del record["$schema"]
    bearer = {"type": "http", "scheme": "bearer"}
    return {
        "openapi": "3.1.0",
        "info": {"title": "fairpage dealer", "version": "1", "description": "Any call may be repeated safely."},
        "paths": paths,
        "components": {
            "schemas": {"Record": record, "Error": schemas.ERROR},
            "securitySchemes": {
                "game": bearer | {"description": "FAIRPAGE_DEALER_TOKEN"},
                "site": bearer | {"description": "FAIRPAGE_BACKEND_TOKEN"},
            },
        },
    }


def _operation(route: Route) -> Json:
    names = re.findall(r"{(\w+)}", route.path)
    parameters = [{"name": name, "in": "path", "required": True, "schema": schemas.IN_PATH[name]} for name in names]
    if route.handle is list_matches:
        parameters.append({"name": "cursor", "in": "query", "schema": {"type": "string"}})
    responses = {"200": {"description": "Done, now or by an earlier call.", **_json(route.answer)}}
    if route.handle is create_match:
        responses["201"] = {"description": "Created.", **_json(route.answer)}
    for status in STATUSES[route.caller]:
        responses[str(status)] = {"description": ERRORS[status], **_json({"$ref": "#/components/schemas/Error"})}
    return {
        "operationId": route.handle.__name__,
        "summary": route.handle.__doc__,
        "security": [{token: []} for token in TOKENS[route.caller]],
        "parameters": parameters,
        **({"requestBody": {"required": bool(route.body["required"]), **_json(route.body)}} if route.body else {}),
        "responses": responses,
    }


def _json(schema: Json) -> Json:
    return {"content": {"application/json": {"schema": schema}}}

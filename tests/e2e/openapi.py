"""api/openapi.yaml, and the check that a reply is one that it describes."""
import functools
import re
from pathlib import Path

import jsonschema
import yaml

FILE = Path(__file__).resolve().parents[2] / "api" / "openapi.yaml"
DOCUMENT = yaml.load(FILE.read_text(), getattr(yaml, "CSafeLoader", yaml.SafeLoader))


def followed(node):
    """The node with every $ref replaced by its target."""
    if isinstance(node, list):
        return [followed(item) for item in node]
    if not isinstance(node, dict):
        return node
    if "$ref" in node:
        return component(node["$ref"])
    return {key: followed(value) for key, value in node.items()}


@functools.cache
def component(reference):
    return followed(functools.reduce(dict.__getitem__, reference.split("/")[1:], DOCUMENT))


def with_shared_parameters(item, operation):
    return followed({**operation, "parameters": item.get("parameters", []) + operation.get("parameters", [])})


OPERATIONS = {
    (method.upper(), path): with_shared_parameters(item, operation)
    for path, item in DOCUMENT["paths"].items()
    for method, operation in item.items()
    if method in ("get", "put", "post", "delete", "patch")
}


@functools.cache
def operation_at(method, path):
    for (its_method, template), operation in OPERATIONS.items():
        pattern = re.sub(r"\\\{\w+\\\}", "[^/.]+", re.escape(template))
        if its_method == method and re.fullmatch(pattern + "/?", path):
            return operation
    return None


def branches(schema):
    """The schema, and all that it is composed of."""
    yield schema
    for keyword in ("allOf", "oneOf", "anyOf"):
        for part in schema.get(keyword, []):
            yield from branches(part)


def undescribed(value, schemas, pointer=""):
    """Pointers to the members that no schema names. Objects are left open, so validation misses these."""
    parts = [part for schema in schemas for part in branches(schema)]
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        for index, item in enumerate(value):
            yield from undescribed(
                item, [part["items"] for part in parts if "items" in part], f"{pointer}/{index}"
            )
    elif isinstance(value, dict) and any("properties" in part for part in parts):
        for name, member in value.items():
            described = [part["properties"][name] for part in parts if name in part.get("properties", {})]
            if described:
                yield from undescribed(member, described, f"{pointer}/{name}")
            elif not any(part.get("additionalProperties") for part in parts):
                yield f"{pointer}/{name}"


def check_value(value, schema):
    jsonschema.Draft202012Validator(schema).validate(value)
    assert list(undescribed(value, [schema])) == [], "the OpenAPI file lacks these members"


def check_reply(method, target, reply):
    if method in ("HEAD", "OPTIONS"):
        return
    operation = operation_at(method, target.partition("?")[0])
    responses = operation["responses"] if operation else {}
    response = responses.get(str(reply.status))
    if not response and reply.status >= 400:
        response = component("#/components/responses/Problem")
    assert response, f"the OpenAPI file has no {reply.status} for {method} {target}"
    if not reply.body and "content" not in response:
        return
    assert reply.media_type in response["content"], f"the OpenAPI file has no {reply.media_type} for {target}"
    if reply.media_type.endswith("json"):
        check_value(reply.json, response["content"][reply.media_type]["schema"])

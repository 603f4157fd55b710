"""Drives every operation from api/openapi.yaml: with its example, and with what its schema forbids."""
import re

import openapi
import pytest
from test_scoring import POSITION

OPERATIONS = pytest.mark.parametrize("method, template", openapi.OPERATIONS)
NEVER_RIGHT = {"no such member": [[]]}


def media_of(part):
    return part.get("content", {}).values()


def examples_of(media):
    return (
        [media["example"]]
        if "example" in media
        else [item["value"] for item in media.get("examples", {}).values()]
    )


def request_media(operation):
    return operation.get("requestBody", {}).get("content", {}).get("application/json")


def target_and_key(server, template):
    """The path, naming something new of the kind that it is about, and who would call it."""
    makers = {"/v1/games": {"size": 19}, "/v1/rulings": POSITION, "/v1/keys": {"role": "client"}}
    collection = template.partition("/{")[0]
    if collection == template or collection not in makers:
        return re.sub(r"\{\w+\}", "app", template), server.admin_key
    made = server.post(collection, makers[collection], key=server.admin_key, check=False).json
    is_for_a_seat = "tokens" in made and not template.endswith(("/end", "/pause", "/tokens", "/estimate"))
    return (
        re.sub(r"\{\w+\}", made["id"], template),
        made["tokens"]["black"] if is_for_a_seat else server.admin_key,
    )


def test_the_file_is_served(server):
    assert server.get("/openapi.yaml").body == openapi.FILE.read_bytes()


@OPERATIONS
def test_the_example_is_understood(server, method, template):
    target, key = target_and_key(server, template)
    operation = openapi.OPERATIONS[method, template]
    parts = [operation.get("requestBody", {})]
    parts += [response for status, response in operation["responses"].items() if status.startswith("2")]
    assert any(examples_of(media) for part in parts for media in media_of(part)) or not any(
        map(media_of, parts)
    )
    bodies = [body for media in media_of(parts[0]) for body in examples_of(media)] or [None]
    for body in bodies:
        reply = server.request(method, target, body, key=key)
        is_about_stored_data = reply.status in (404, 409)
        assert reply.status < 300 or is_about_stored_data, reply


def properties_of(schema):
    return {
        name: member
        for part in openapi.branches(schema)
        for name, member in part.get("properties", {}).items()
    }


def forbidden_values(schema):
    """Values that no reading of the schema allows, however forgiving."""
    yield NEVER_RIGHT
    yield [[NEVER_RIGHT]]
    for part in openapi.branches(schema):
        if "enum" in part:
            yield "no such choice"
        if part.get("type") in ("integer", "number"):
            yield from ("many", 1e300, -1e300, True)
        if part.get("type") == "integer" or "multipleOf" in part:
            yield 0.3
        if "minimum" in part:
            yield part["minimum"] - 1
        if "maximum" in part:
            yield part["maximum"] + 1
        if "maxLength" in part:
            yield "x" * (part["maxLength"] + 1)


def spoilt(example, schema):
    """The example with each member in turn, at any depth, made wrong."""
    yield {**example, "no_such_field": 1}
    for name, member in properties_of(schema).items():
        inner = example.get(name) if isinstance(example.get(name), dict) else {}
        values = [*forbidden_values(member), *(spoilt(inner, member) if properties_of(member) else [])]
        yield from ({**example, name: value} for value in values)


@OPERATIONS
def test_bad_requests_are_refused(server, method, template):
    target, key = target_and_key(server, template)
    operation = openapi.OPERATIONS[method, template]
    media = request_media(operation)
    good = examples_of(media)[0] if media else None
    requests = [(target, "x" * (1 << 16))]
    if template.startswith("/v1/"):
        requests.append((f"{target}?no_such_parameter=1", good))
    for parameter in operation["parameters"]:
        if parameter["in"] == "query" and parameter["schema"].get("type") != "object":
            values = [
                value
                for value in forbidden_values(parameter["schema"])
                if not isinstance(value, (dict, list))
            ]
            requests += [
                (f"{target}?{parameter['name']}={value}".replace(" ", "+"), good) for value in values
            ]
    if media:
        requests += [(target, body) for body in ("{", b'{"\xff": 1}', *spoilt(good, media["schema"]))]
    for bad_target, body in requests:
        reply = server.request(method, bad_target, body, key=key, check=False)
        problems = reply.json.get("results", [reply.json])
        assert all(400 <= problem.get("status", 0) < 500 and problem["detail"] for problem in problems), (
            bad_target,
            body,
        )

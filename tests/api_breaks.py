"""Finds the changes between two OpenAPI 3.1 documents that would break a program written for the first."""

ROLES = ["anyone", "viewer", "trainer", "curator", "admin"]
LOWER_BOUNDS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
UPPER_BOUNDS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")


def breaks(old, new):
    comparison = _Comparison(old, new)
    # Generated clients have a class for each schema.
    found = [
        f"schema {name} is gone" for name in old["components"]["schemas"].keys() - new["components"]["schemas"].keys()
    ]
    for path, operations in old["paths"].items():
        for method, operation in operations.items():
            now = new["paths"].get(path, {}).get(method)
            found += [
                f"{method} {path} {fault}" for fault in (comparison.operation(operation, now) if now else ["is gone"])
            ]
    return found


class _Comparison:
    def __init__(self, old, new):
        self._old, self._new = (document["components"]["schemas"] for document in (old, new))

    def operation(self, old, new):
        yield from (f"has another {name}" for name in ("operationId", "tags") if old[name] != new[name])
        if ROLES.index(new["x-role"]) > ROLES.index(old.get("x-role", "admin")):
            yield "needs a higher role"
        before, after = (_inputs(operation) for operation in (old, new))
        yield from (
            f"needs {name}"
            for name in after
            if after[name].get("required") and not before.get(name, {}).get("required")
        )
        for name, given in before.items():
            yield from self._content(given, after[name], name, True) if name in after else [f"has lost {name}"]
        for status, answer in old["responses"].items():
            now = new["responses"].get(status)
            yield from self._content(answer, now, status, False) if now else [f"has lost {status}"]

    def _content(self, old, new, where, sent):
        before, after = (holder.get("content", {"": holder}) for holder in (old, new))
        for media, content in before.items():
            if media not in after:
                yield f"{where} has lost {media}"
            else:
                yield from self._schema(content.get("schema", {}), after[media].get("schema", {}), where, sent, set())

    def _schema(self, old, new, where, sent, above):
        """What is `sent` may only be accepted more widely, and what is answered only promised more narrowly."""
        if old.get("$ref") in above:
            return
        above = above | {old.get("$ref", "")}
        old, new = _resolved(old, self._old), _resolved(new, self._new)
        narrow, wide = (old, new) if sent else (new, old)
        for what in ("type", "enum"):
            if what in wide and not (what in narrow and _set(narrow[what]) <= _set(wide[what])):
                yield f"{where} has the {what} {new.get(what)}, not {old.get(what)}"
        if not _set(wide.get("required", [])) <= _set(narrow.get("required", [])):
            yield f"{where} requires {new.get('required')}, not {old.get('required')}"
        yield from (f"{where} has another {what}" for what in ("format", "default") if old.get(what) != new.get(what))
        if sent:
            yield from (f"{where} has a tighter {bound}" for bound in _tightened(old, new))
        for name, before in _parts(old).items():
            after = _parts(new).get(name)
            if isinstance(before, dict) and isinstance(after, dict):
                yield from self._schema(before, after, f"{where}.{name}", sent, above)
            elif before != after and before is not False:
                yield f"{where}.{name} is gone"
        for choice in ("oneOf", "anyOf", "allOf"):
            for before in old.get(choice, []):
                faults = [list(self._schema(before, after, where, sent, above)) for after in new.get(choice, [new])]
                yield from min(faults, key=len)


def _inputs(operation):
    named = {f"{parameter['in']} {parameter['name']}": parameter for parameter in operation.get("parameters", [])}
    return {**named, **({"body": operation["requestBody"]} if "requestBody" in operation else {})}


def _parts(schema):
    unnamed = {f"({part})": schema[part] for part in ("items", "additionalProperties") if part in schema}
    return {**schema.get("properties", {}), **unnamed}


def _resolved(schema, components):
    return components[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def _set(value):
    return set(value) if isinstance(value, list) else {value}


def _tightened(old, new):
    yield from (bound for bound in LOWER_BOUNDS if bound in new and new[bound] > old.get(bound, float("-inf")))
    yield from (bound for bound in UPPER_BOUNDS if bound in new and new[bound] < old.get(bound, float("inf")))
    if new.get("pattern") not in (None, old.get("pattern")):
        yield "pattern"

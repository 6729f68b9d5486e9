"""Names and ids that stay the same whatever order, or machine, the input arrives in."""

from hashlib import sha256

from seenit_ingest.messages import TopicRef


def site_of(url: str) -> str:
    """`https://www.Example.org/bugzilla/` is the site `example.org/bugzilla`."""
    host, slash, path = url.split("://", 1)[-1].rstrip("/").partition("/")
    return host.lower().removeprefix("www.") + slash + path


def topic_name(topic: TopicRef) -> str:
    return f"{topic.kind} {topic.site} {topic.number}"


def id_of(name: str) -> str:
    return sha256(name.encode(errors="replace")).hexdigest()[:16]


def topic_id(topic: TopicRef) -> str:
    return id_of(topic_name(topic))

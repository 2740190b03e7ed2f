"""How a campaign is judged and by whom: overlap, guidelines, withdrawals and personal links."""

import secrets
import time
from collections.abc import Sequence
from hashlib import sha256
from operator import index

from sqlalchemy import Connection, bindparam, select

from annotate.db.bulk import among
from annotate.db.engine import Database
from annotate.db.tables import annotators, assignments, campaigns, items, links
from annotate.errors import AccessError, InputError, NotFoundError
from annotate.results.desk import Pass
from annotate.workflow.annotators import admit, annotators_of, find_annotator, folded, join
from annotate.workflow.campaigns import Campaign, changing, log, update
from annotate.workflow.names import checked_name, checked_text
from annotate.workflow.options import several
from annotate.workflow.queue import recount

MOST_OVERLAP = 100
LONGEST_GUIDELINES = 200_000


def due(campaign: Campaign, number: int) -> int:
    """The judgments that the document first drawn as this number is due. A share gets one more, by lot."""
    if not campaign.double_judge:
        return campaign.overlap
    lot = int.from_bytes(sha256(f"{campaign.seed}:double:{number}".encode()).digest()[:8])
    return campaign.overlap + (lot < campaign.double_judge * 2**64)


def checked_team(given: str | Sequence[str] | None, overlap: int, double_judge: float) -> list[str]:
    """The annotators' names, which must be enough to give each document its due. None means anyone."""
    if not 1 <= overlap <= MOST_OVERLAP:
        raise InputError(f"--overlap is {overlap}. It is annotators a document, from 1 to {MOST_OVERLAP}.")
    if not 0 <= double_judge <= 1:
        raise InputError(f"--double-judge is {double_judge}. It is a share from 0 to 1, such as 0.2.")
    parts = [part for each in several(given) for part in each.split(",") if part.strip()]
    names = list({folded(part): checked_name("an annotator", part) for part in parts}.values())
    needed = overlap + (double_judge > 0)
    if 0 < len(names) < needed:
        raise InputError(
            f"Documents are due up to {needed} judgments, but the team has only {len(names)}. "
            "Name more with --annotators, or lower --overlap or --double-judge."
        )
    return names


def checked_guidelines(guidelines: str) -> str:
    return checked_text("guidelines' text", guidelines, LONGEST_GUIDELINES)


def enrol(connection: Connection, campaign: Campaign) -> None:
    for name in campaign.team:
        join(connection, campaign, name)


def edit(
    db: Database,
    name: str,
    guidelines: str | None,
    overlap: int | None,
    double_judge: float | None,
    team: str | Sequence[str] | None,
) -> None:
    """The overlap applies to the whole sample: raising it reopens documents, and lowering it keeps every vote."""
    if guidelines is None and overlap is None and double_judge is None and team is None:
        raise InputError("Say what to change: --guidelines, --overlap, --double-judge or --annotators.")
    with changing(db, name) as (connection, before):
        after = before._replace(
            guidelines=before.guidelines if guidelines is None else checked_guidelines(guidelines),
            overlap=before.overlap if overlap is None else index(overlap),
            double_judge=before.double_judge if double_judge is None else float(double_judge),
        )
        after = after._replace(
            team=checked_team(before.team if team is None else team, after.overlap, after.double_judge)
        )
        changes = {
            field: new for field, old, new in zip(before._fields, before, after, strict=True) if new != old
        }
        if not changes:
            return
        log(
            connection,
            before,
            "edit",
            after=changes,
            before={field: getattr(before, field) for field in changes},
        )
        update(connection, before, **changes)
        enrol(connection, after)
        own = items.c.campaign_id == after.id
        numbers = connection.scalars(select(items.c.number).where(own))
        extra = [number for number in numbers if due(after, number) > after.overlap]
        connection.execute(items.update().where(own).values(due=after.overlap))
        connection.execute(
            items.update().where(own, among(connection, items.c.number, extra)).values(due=after.overlap + 1)
        )
        staying = set(map(folded, after.team))
        leaving = [
            person.id
            for person in annotators_of(connection, after)
            if staying and person.folded not in staying
        ]
        _release(connection, after, leaving)


def withdraw(db: Database, name: str, annotator: str, *, undo: bool) -> int:
    """Stop counting someone's judgments and rulings, or count them again. Returns how many judgments that is."""
    with changing(db, name) as (connection, campaign):
        who = find_annotator(connection, campaign, annotator)
        if who.withdrawn == undo:
            connection.execute(
                annotators.update().where(annotators.c.id == who.id).values(withdrawn=not undo)
            )
            log(connection, campaign, "reinstate" if undo else "withdraw", annotator=who.name)
            _release(connection, campaign, [who.id])
        return who.judged


def _release(connection: Connection, campaign: Campaign, annotator_ids: list[int]) -> None:
    """Free what these people hold, and make the queue and any stop reflect the new terms."""
    held = assignments.c.annotator_id.in_(annotator_ids) & assignments.c.expires_at.is_not(None)
    connection.execute(assignments.update().where(held).values(state="lapsed", expires_at=None))
    recount(connection, campaign)
    update(connection, campaign, stopped=None if campaign.stopped == "reached" else campaign.stopped)


def invite(db: Database, name: str, annotator: str, *, lead: bool) -> str:
    """A new token, of which only the hash is kept. It replaces this person's earlier one of the same kind."""
    token = secrets.token_urlsafe(24)
    with changing(db, name, alone=False) as (connection, campaign):
        who = admit(connection, campaign, annotator, to_rule=lead)
        connection.execute(links.delete().where(links.c.annotator_id == who.id, links.c.lead == lead))
        connection.execute(
            links.insert().values(
                token_hash=_hashed(token), annotator_id=who.id, lead=lead, created_at=time.time()
            )
        )
    return token


def revoke(db: Database, name: str, annotator: str) -> None:
    with changing(db, name, alone=False) as (connection, campaign):
        who = find_annotator(connection, campaign, annotator)
        if not connection.execute(links.delete().where(links.c.annotator_id == who.id)).rowcount:
            raise NotFoundError(f"{who.name!r} has no link to {campaign.name!r}.")


_HOLDER = (
    select(campaigns.c.name, annotators.c.name, links.c.lead)
    .join_from(links, annotators)
    .join(campaigns)
    .where(links.c.token_hash == bindparam("hash"), ~annotators.c.withdrawn)
)


def holder(connection: Connection, token: str) -> Pass:
    row = connection.execute(_HOLDER, {"hash": _hashed(token)}).first()
    if row is None:
        raise AccessError("This link does not work any more. Ask the campaign's lead for a new one.")
    return Pass(*row)


def _hashed(token: str) -> str:
    return sha256(token.encode(errors="replace")).hexdigest()

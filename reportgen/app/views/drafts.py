"""A draft's settings, and the last step before its result: the plan and the job."""

from dataclasses import replace
from pathlib import Path

from reportgen.app.command import chosen_values, equivalent_command
from reportgen.app.draft import Draft
from reportgen.app.jobs import Job
from reportgen.app.shelf import Shelf
from reportgen.app.views import View
from reportgen.app.views.remarks import failure_view, remarks, with_page_names
from reportgen.revise.diff import compare
from reportgen.revise.summary import comparison_messages


def draft_view(key: str, draft: Draft, lang: str) -> View:
    values = chosen_values(draft.settings)
    return {
        "key": key,
        "file": draft.file.name,
        "values": {name: v.name if isinstance(v, Path) else v for name, v in values.items()},
        "templateNotices": remarks(draft.template_notices, lang),
        "canUndo": bool(draft.history),
        "isWriting": draft.job is not None and draft.job.is_running,
    }


def plan_view(draft: Draft, lang: str) -> View:
    """What writing would give, and for a reopened result what would change."""
    preview = draft.preview()
    changes = []
    if draft.earlier:
        old, new = draft.earlier.result.snapshot(), preview.snapshot
        # A preview lacks the metrics that only a full report has, which is no change in them.
        old = replace(old, metrics={key: old.metrics.get(key) for key in new.metrics})
        lines = comparison_messages(compare(old, new), short=True)
        changes = [with_page_names(line, lang).text(lang) for line in lines]
    return {
        "method": preview.analysis.method.name,
        "metrics": preview.snapshot.metrics,
        "names": list(draft.names(preview).values()),
        "command": equivalent_command(draft, preview),
        "changes": changes,
    }


def job_view(job: Job | None, shelf: Shelf, lang: str) -> View:
    if job is None:
        return {}
    if job.result:
        return {"result": shelf.add(job.result.folder)}
    if job.failure:
        return {"failure": failure_view(job.failure, lang)}
    return {"isRunning": True, "stage": job.stage and job.stage.text(lang), "share": job.share}

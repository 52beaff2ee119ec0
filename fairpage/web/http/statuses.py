"""The HTTP status that answers each error, by the error's code."""

STATUS_BY_CODE = {
    "bad-key": 400,
    "bad-match-id": 400,
    "invalid-record": 400,
    "history-not-found": 404,
    "match-not-found": 404,
    "no-signing-key": 404,
    "files-gone": 410,
    "too-large": 413,
    "internal-server-error": 500,
    "backend-error": 502,
    "busy": 503,
    "ledger-unavailable": 503,
    "backend-timeout": 504,
    "disk-full": 507,
}

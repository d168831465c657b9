"""Discord's JSON errors."""

ERRORS = {
    10003: (404, "Unknown Channel"),
    10007: (404, "Unknown Member"),
    10008: (404, "Unknown Message"),
    10013: (404, "Unknown User"),
    10015: (404, "Unknown Webhook"),
    10062: (404, "Unknown interaction"),
    30034: (400, "Max number of daily application command creates has been reached"),
    30046: (429, "Maximum number of edits to messages older than 1 hour reached"),
    40005: (413, "Request entity too large"),
    40060: (400, "Interaction has already been acknowledged."),
    50001: (403, "Missing Access"),
    50013: (403, "Missing Permissions"),
    50027: (401, "Invalid Webhook Token"),
    50035: (400, "Invalid Form Body"),
    50083: (400, "Thread is archived"),
    160005: (403, "Thread is locked"),
}


class Refusal(Exception):
    """An error response. A known JSON code implies its HTTP status."""

    def __init__(self, code=0, status=None):
        usual_status, text = ERRORS.get(code, (400, "Error"))
        self.code = code
        self.status = status or usual_status
        self.body = {"code": code, "message": text if code else f"{self.status}: Error"}


class DeadEmoji(Refusal):
    """A custom emoji that was deleted, which a bot cannot know beforehand."""

    def __init__(self):
        super().__init__(50035)
        problem = {"_errors": [{"code": "BUTTON_COMPONENT_INVALID_EMOJI", "message": "Invalid emoji"}]}
        self.body["errors"] = {"components": {"0": {"emoji": {"id": problem}}}}


class Invalid(Refusal):
    """A request that no correct bot sends, so it is a violation as well as an error."""

    def __init__(self, *problems):
        super().__init__(50035)
        self.problems = problems
        self.body["message"] += ": " + "; ".join(problems)

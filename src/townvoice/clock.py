"""Write times in seconds the way that people and caption files write them."""


def timestamp(seconds: float | None) -> str:
    """Return seconds as `h:mm:ss`, or "" if there is no time."""
    if seconds is None:
        return ""
    minutes, second = divmod(int(seconds), 60)
    hour, minute = divmod(minutes, 60)
    return f"{hour}:{minute:02}:{second:02}"


def cue_times(start: float, end: float, decimal_mark: str = ".") -> str:
    """Return a caption's line of times, such as `00:01:23.500 --> 00:01:25.000`."""

    def written(seconds: float) -> str:
        whole, thousandths = divmod(round(seconds * 1000), 1000)
        return f"{whole // 3600:02}:{whole // 60 % 60:02}:{whole % 60:02}{decimal_mark}{thousandths:03}"

    return f"{written(start)} --> {written(end)}"

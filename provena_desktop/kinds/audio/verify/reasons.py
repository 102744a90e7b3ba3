"""The ways in which a recording can be a version of its own, in a user's words."""

from provena_desktop.model.messages import Message

TONE = Message("another mastering or mix, with a tone of its own")
DYNAMICS = Message("another mastering or mix, with fades or dynamics of its own")
CHANNELS = Message("another mix of the channels")
LEVEL = Message("sound at another level")
RATE = Message("a higher sample rate")
FAINT = Message("sound that is too faint to compare")
UNEXPLAINED = Message("sound that differs by more than its compression explains")

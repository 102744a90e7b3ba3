"""The ways in which a kept file can fail to hold a dropped one's sound, in a user's words."""

from provena_desktop.model.messages import Message

OTHER = Message("sound that the other file does not have")
CHANNEL = Message("a sound channel that the other file does not have apart")
CORRECTED = Message("sound that was muted, faded or cleaned up")
SYNC = Message("sound in another sync with the picture")
WIDER = Message("high sound that the other file does not have")
LOSSLESS = Message("lossless sound")
CLEANER = Message("sound of better quality")
UNCLIPPED = Message("loud sound that is distorted in the other file")
UNREAD = Message("sound that could not be read")

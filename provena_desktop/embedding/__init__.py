"""The optional image model that finds related shots. Internal."""

import os

# Each is read once, when its library is imported. The second also covers transformers.
os.environ.update(ORT_DISABLE_TELEMETRY="1", HF_HUB_DISABLE_TELEMETRY="1")

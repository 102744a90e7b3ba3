"""The Related tier: the same scene from another camera, take or moment."""

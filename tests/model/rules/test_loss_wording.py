from provena_desktop.model.rules.loss_kinds import SOUND
from provena_desktop.model.rules.loss_wording import clauses
from provena_desktop.model.rules.losses import Loss
from provena_desktop.model.spans import Span


def test_a_loss_at_many_times_is_said_once():
    (clause,) = clauses(Loss(SOUND, Span(start + 0.2, start + 2.0)) for start in range(1, 50, 9))
    assert clause.sentence == "sound that the files that stay lack at 0:01–0:03, 0:10–0:12 and 4 more"

"""What never leads to a drop: related shots, second opinions, and the precision of a judged sample."""

"""What models say of the footage: related shots, and second opinions. It never leads to a drop."""

"""What a library holds, as tables and totals."""

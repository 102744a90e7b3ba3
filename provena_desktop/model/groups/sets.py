"""Contents in sets that can be joined."""


class Sets:
    """Each content starts in a set of its own. A set is known by one of its contents."""

    def __init__(self) -> None:
        self._parent: dict[int, int] = {}
        self._sizes: dict[int, int] = {}

    def of(self, content: int) -> int:
        while content in self._parent:
            content = self._parent[content]
        return content

    def size(self, content: int) -> int:
        return self._sizes.get(self.of(content), 1)

    def join(self, one: int, other: int) -> None:
        one, other = self.of(one), self.of(other)
        if one != other:
            one_size, other_size = self._sizes.get(one, 1), self._sizes.get(other, 1)
            small, large = (one, other) if one_size <= other_size else (other, one)
            self._parent[small], self._sizes[large] = large, one_size + other_size

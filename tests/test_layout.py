"""What import-linter's contracts cannot say of the package's shape."""

from collections import Counter
from graphlib import TopologicalSorter

import grimp


def test_no_modules_import_each_other_and_no_folder_is_a_long_list():
    graph = grimp.build_graph("provena_desktop", cache_dir=None)
    TopologicalSorter({module: graph.find_modules_directly_imported_by(module) for module in graph.modules}).prepare()
    folders = Counter(module.rpartition(".")[0] for module in graph.modules)
    assert [folder for folder, modules in folders.items() if modules > 22] == []

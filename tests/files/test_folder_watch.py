import threading

from provena_desktop.files.watch import FolderWatch


def test_a_folder_of_recordings_hears_of_a_new_file_with_a_videos_extension(tmp_path):
    changed = threading.Event()
    with FolderWatch(changed.set) as watch:
        watch.follow([tmp_path], {"audio"})
        (tmp_path / "interview.mp4").write_bytes(b"sound")
        assert changed.wait(20)

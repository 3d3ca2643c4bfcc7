"""Two real robots' recordings, with steps that bring them to one shape."""

import shutil
import warnings

from needs import sample_data

from windrow import WindrowWarning

STATE, CAMERA = "observation.state", "observation.images.top"


def imported(server, client, recording):
    table = f"mixed.{recording}"
    if table not in [each["name"] for each in client.tables()]:
        with warnings.catch_warnings():
            # The recordings' own faults are the subject of other tests.
            warnings.simplefilter("ignore", WindrowWarning)
            client.import_table(shutil.copytree(sample_data() / "lerobot" / recording, server.folder / table), table)
    return table


def mixed_robots(server, client, name):
    """An arm with 6 joints at 10 fps, and a humanoid with 44 at 20. Each lacks the camera of the other."""
    steps = [
        {"op": op, "column": column, **fields}
        for column in (STATE, "action")
        for op, fields in (("normalize", {"method": "mean_std"}), ("pad", {"width": 44}))
    ]
    own = "observation.images.ego_view"
    parts = []
    for part, recording, cameras in (("arm", "cr5_real_v21", [CAMERA]), ("humanoid", "gr00t_picknplace_v20", [own])):
        spec = {
            "query": {"table": imported(server, client, recording)},
            "columns": [*cameras, STATE, "action"],
            "images": {camera: {"resize": [48, 64]} for camera in cameras},
            "transforms": steps,
        }
        client.create_dataset(f"{name}-{part}", "windows", spec)
        parts.append({"name": part, "version": client.pin(f"{name}-{part}").id, "weight": 1})
    client.create_dataset(name, "mixture", {"parts": parts, "missing": "zeros"})
    return client.pin(name)

# An example for each named schema.
NewImport: { source: /data/pick, table: robots.pick, mode: append }
NewDataset:
  name: pick
  kind: windows
  spec:
    query: { table: robots.pick, where: episode_index < 40 }
    columns: [observation.images.top, action]
    frame_offsets: { observation.images.top: [-1, 0], action: [0, 1, 2, 3] }
    boundary: pad
    images: { observation.images.top: { resize: [224, 224] } }
NewVersion: { message: Without the dropped cubes }
NewDerivedVersion: { spec: { stride: 2, images: null } }
BatchRequest: { indices: [0, 17, -1] }
LookupRequest: { keys: [{ index: 5 }], columns: [action] }
NewRun: { version: 3f2b8c1e-7a44-4c0b-9d5e-2f6a1b7c8d90, batch_size: 256, seed: 7, epochs: 10 }
NewCheckpoint: { step: 1200, name: before the rate drops }
NewTag: { snapshot: 3 }
Problem:
  status: 422
  title: Unprocessable Content
  code: INVALID_SPEC
  detail: stride is 0. Give a whole number from 1 to 2147483647.
  errors: [{ pointer: /spec/stride, detail: stride is 0. Give a whole number from 1 to 2147483647. }]

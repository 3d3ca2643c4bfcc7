# What the server reads as plain JSON, so that no Java type describes it.
DatasetSpec:
  description: The spec of the dataset's kind.
  oneOf:
    - $ref: '#/components/schemas/WindowsSpec'
    - $ref: '#/components/schemas/MixtureSpec'

TableQuery:
  type: object
  description: The rows that a dataset is made of. Without snapshot or tag, those of the latest snapshot when it is pinned.
  required: [table]
  additionalProperties: false
  properties:
    table: { type: string, description: database.name }
    branch: { type: string }
    snapshot: { type: integer, format: int64, minimum: 1 }
    tag: { type: string }
    where: { type: string, description: A SQL condition }
    limit: { type: integer, format: int64, minimum: 0 }

WindowsSpec:
  type: object
  description: Kind `windows`. A sample is rows at fixed offsets from an anchor row, within one group.
  required: [query]
  additionalProperties: false
  properties:
    query: { $ref: '#/components/schemas/TableQuery' }
    group_key: { $ref: '#/components/schemas/GroupKey' }
    order_key: { type: string, description: By default frame_index }
    columns: { type: array, items: { type: string }, description: By default all but the keys }
    frame_offsets:
      type: object
      description: Column to its offsets from the anchor
      additionalProperties: { type: array, items: { type: integer } }
    delta_timestamps:
      type: object
      description: The same in seconds; needs fps
      additionalProperties: { type: array, items: { type: number, format: double } }
    fps: { type: number, format: double }
    tolerance_s: { type: number, format: double }
    window_size: { type: integer, minimum: 1, description: Offsets 0 to size-1 for all but anchor_columns }
    anchor_columns: { type: array, items: { type: string } }
    stride: { type: integer, minimum: 1 }
    boundary: { $ref: '#/components/schemas/Boundary' }
    tail: { $ref: '#/components/schemas/Boundary' }
    pad_values: { type: object, additionalProperties: true, description: Column to its value outside the group }
    null_values: { type: object, additionalProperties: true, description: Column to what replaces a null }
    skip_anchors: { $ref: '#/components/schemas/SkipAnchors' }
    anchor_row_ids: { type: array, items: { type: integer, format: int64 } }
    anchor_where: { type: string, description: A SQL condition on the anchor's row }
    images:
      type: object
      additionalProperties: { $ref: '#/components/schemas/ImageSettings' }
    curation: { $ref: '#/components/schemas/Curation' }
    splits: { $ref: '#/components/schemas/Splits' }
    split: { type: string, description: The one split to keep }

Curation:
  type: object
  additionalProperties: false
  properties:
    exclude: { type: array, items: { $ref: '#/components/schemas/Exclusion' } }
    trim: { type: array, items: { $ref: '#/components/schemas/Trim' } }
    relabel: { type: array, items: { $ref: '#/components/schemas/Relabel' } }

Exclusion:
  type: object
  required: [group]
  additionalProperties: false
  properties:
    group: { description: A group's key; a list for a composite one }
    reason: { type: string }

Trim:
  type: object
  required: [group]
  additionalProperties: false
  properties:
    group: { description: A group's key; a list for a composite one }
    first: { type: integer, format: int64 }
    last: { type: integer, format: int64 }
    reason: { type: string }

Relabel:
  type: object
  required: [group, column, value]
  additionalProperties: false
  properties:
    group: { description: A group's key; a list for a composite one }
    column: { type: string }
    value: { description: Of the column's type }
    first: { type: integer, format: int64 }
    last: { type: integer, format: int64 }
    reason: { type: string }

Splits:
  type: object
  required: [fractions]
  additionalProperties: false
  properties:
    seed: { type: integer, format: int64 }
    fractions: { type: object, additionalProperties: { type: number, format: double } }

MixtureSpec:
  type: object
  description: Kind `mixture`. Other versions' samples end to end, which runs draw by weight.
  required: [parts]
  additionalProperties: false
  properties:
    parts: { type: array, minItems: 1, items: { $ref: '#/components/schemas/MixturePart' } }
    columns: { type: array, items: { type: string }, description: By default all }
    epoch_size: { type: integer, format: int64, minimum: 1 }

MixturePart:
  type: object
  required: [version, name]
  additionalProperties: false
  properties:
    version: { type: string }
    name: { type: string }
    weight: { type: number, format: double }
    rename: { type: object, additionalProperties: { type: string } }

GroupKey:
  description: One column or several; by default episode_index.
  oneOf:
    - type: string
    - { type: array, items: { type: string } }

Boundary:
  type: string
  description: What becomes of a window that leaves its group; by default drop.
  enum: [drop, pad, error]

SkipAnchors:
  type: object
  description: How many rows at each end of a group are no anchors.
  additionalProperties: false
  properties:
    head: { type: integer, minimum: 0 }
    tail: { type: integer, minimum: 0 }

ImageSettings:
  type: object
  additionalProperties: false
  properties:
    crop: { type: array, items: { type: integer }, minItems: 4, maxItems: 4, description: 'top, left, height, width' }
    resize: { type: array, items: { type: integer }, minItems: 2, maxItems: 2, description: 'height, width' }
    filter: { type: string, description: 'The resize filter, as a version names it' }

JobResult:
  type: object
  description: What a job made. Each type of job sets its own fields.
  properties:
    table: { type: string, description: import }
    snapshot: { type: integer, format: int64, description: import }
    rows: { type: integer, format: int64, description: 'import: the rows added' }
    version: { type: string, description: pin }
    findings: { type: array, description: quality, items: { $ref: '#/components/schemas/Finding' } }
    diff: { $ref: '#/components/schemas/VersionDiff' }
    columns:
      type: object
      description: stats
      additionalProperties: { $ref: '#/components/schemas/ColumnSummary' }

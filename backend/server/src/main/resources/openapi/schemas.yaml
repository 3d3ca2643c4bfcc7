SequencesSpec:
  type: object
  description: Kind `sequences`. A sample is one row, or a piece of one. The steps apply in the order of these fields.
  required: [query]
  additionalProperties: false
  properties:
    query: { $ref: '#/components/schemas/TableQuery' }
    columns: { type: array, items: { type: string }, description: By default all }
    limits: { $ref: '#/components/schemas/RowLimits' }
    splits: { $ref: '#/components/schemas/Splits' }
    split: { type: string, description: The one split to keep }
    tokenize: { $ref: '#/components/schemas/Tokenize' }
    filters: { type: array, items: { $ref: '#/components/schemas/RowFilter' } }
    chunk: { $ref: '#/components/schemas/Chunk' }
    concat:
      type: object
      description: Column to its parts
      additionalProperties: { type: array, items: { $ref: '#/components/schemas/ConcatPart' } }
    part_lengths: { type: boolean }
    rename: { type: object, additionalProperties: { type: string } }
    dataset_name: { type: string }
    trace: { type: boolean }
    length_columns: { type: array, items: { type: string }, description: The outputs whose lengths add up to a sample's }

RowLimits:
  type: object
  additionalProperties: false
  properties:
    fraction_of_files: { type: number, format: double }
    files: { type: integer, format: int64, minimum: 0 }
    row_groups: { type: integer, format: int64, minimum: 0 }
    rows: { type: integer, format: int64, minimum: 0 }

Tokenize:
  type: object
  required: [columns, tokenizer]
  additionalProperties: false
  properties:
    columns: { type: array, items: { type: string } }
    tokenizer: { type: string, description: 'bytes, the source of a tokenizer.json, or the reference of a stored one' }
    add_special_tokens: { type: boolean }

RowFilter:
  type: object
  required: [type]
  additionalProperties: false
  properties:
    type: { type: string, enum: [same_length, element_bytes, element_range] }
    columns: { type: array, items: { type: string }, description: For same_length }
    column: { type: string }
    min: { type: number, format: double }
    max: { type: number, format: double }

Chunk:
  type: object
  required: [columns, max_length]
  additionalProperties: false
  properties:
    columns: { type: array, items: { type: string } }
    max_length: { type: integer, minimum: 1 }
    block_lengths: { type: string }
    block_columns: { type: array, items: { type: string } }

ConcatPart:
  type: object
  description: A column or a constant list.
  additionalProperties: false
  properties:
    column: { type: string }
    value: { type: array, items: {} }

TemporalSpec:
  type: object
  description: Kind `temporal`. A sample is an entity at a time, with inputs from the rows known then and labels from later ones.
  required: [tables, links, entity, anchors]
  additionalProperties: false
  properties:
    tables: { type: object, additionalProperties: { $ref: '#/components/schemas/TemporalTable' } }
    links: { type: object, additionalProperties: { $ref: '#/components/schemas/TemporalLink' } }
    entity: { $ref: '#/components/schemas/TemporalEntity' }
    anchors: { $ref: '#/components/schemas/TemporalAnchors' }
    require: { type: array, items: { $ref: '#/components/schemas/RowSet' } }
    data_end: { description: 'An ISO 8601 time, or seconds since 1970' }
    splits: { type: array, items: { $ref: '#/components/schemas/TemporalSplit' } }
    split: { type: string }
    features: { type: object, additionalProperties: { $ref: '#/components/schemas/TemporalValue' } }
    labels: { type: object, additionalProperties: { $ref: '#/components/schemas/TemporalValue' } }
    events: { type: object, additionalProperties: { $ref: '#/components/schemas/EventList' } }
    timeline: { $ref: '#/components/schemas/EventTimeline' }
    neighborhoods: { type: object, additionalProperties: { $ref: '#/components/schemas/Neighborhood' } }
    fit: { $ref: '#/components/schemas/Fit' }
    index: { $ref: '#/components/schemas/IndexTuning' }
    materialize: { type: boolean }

TemporalTable:
  type: object
  required: [table]
  additionalProperties: false
  properties:
    table: { type: string }
    branch: { type: string }
    snapshot: { type: integer, format: int64 }
    tag: { type: string }
    where: { type: string }
    primary_key: { type: string }
    time: { type: string }
    end_time: { type: string }
    time_unit: { $ref: '#/components/schemas/EpochUnit' }

TemporalLink:
  type: object
  required: [from, column, to]
  additionalProperties: false
  properties:
    from: { type: string }
    column: { type: string }
    to: { type: string }

TemporalEntity:
  type: object
  required: [table]
  additionalProperties: false
  properties:
    table: { type: string }
    available_from: { type: string }

TemporalAnchors:
  type: object
  description: One of times, schedule and table.
  additionalProperties: false
  properties:
    times: { type: array, items: {} }
    schedule: { type: array, items: { $ref: '#/components/schemas/AnchorSchedule' } }
    table: { type: string }
    branch: { type: string }
    snapshot: { type: integer, format: int64 }
    tag: { type: string }
    where: { type: string }
    entity: { type: string }
    time: { type: string }
    time_unit: { $ref: '#/components/schemas/EpochUnit' }
    split: { type: string }
    carry: { type: array, items: { type: string } }

AnchorSchedule:
  type: object
  required: [start, end, every]
  additionalProperties: false
  properties:
    start: { description: 'An ISO 8601 time, or seconds since 1970' }
    end: { description: 'An ISO 8601 time, or seconds since 1970' }
    every: { type: string, description: An ISO 8601 duration }

TemporalSplit:
  type: object
  required: [name]
  additionalProperties: false
  properties:
    name: { type: string }
    from: { description: 'An ISO 8601 time, or seconds since 1970' }
    until: { description: 'An ISO 8601 time, or seconds since 1970' }

RowSet:
  type: object
  required: [path]
  additionalProperties: false
  properties:
    path: { type: array, items: { type: string } }
    window: { type: array, items: {}, description: 'Two durations from the anchor time; the first may be null' }
    time: { type: string }
    where: { type: string }
    active: { type: boolean }
    distinct: { type: boolean }

TemporalValue:
  type: object
  description: A column, const, age, agg or op; a label is an agg, a row or supplied.
  additionalProperties: false
  properties:
    column: { type: string }
    list: { type: boolean }
    encode: { type: string }
    const: { description: A constant }
    age: { type: string }
    agg: { type: string }
    rows: { $ref: '#/components/schemas/RowSet' }
    group_by: { type: array, items: { $ref: '#/components/schemas/Regrouping' } }
    compare: { type: array, items: {} }
    op: { type: string }
    args: { type: array, items: { type: string } }
    cases: { type: array, items: { $ref: '#/components/schemas/MapCase' } }
    unknown: { type: string }
    fallback: { description: A constant }
    type: { type: string }
    row: { type: string }
    fields: { type: object, additionalProperties: { $ref: '#/components/schemas/TemporalValue' } }
    supplied: { type: string }

Regrouping:
  type: object
  additionalProperties: false
  properties:
    keys: { type: array, items: { type: string } }
    values: { type: object, additionalProperties: { $ref: '#/components/schemas/TemporalValue' } }

MapCase:
  type: object
  required: [in]
  additionalProperties: false
  properties:
    in: { type: array, items: {} }
    to: { description: A constant }

EventList:
  type: object
  required: [rows]
  additionalProperties: false
  properties:
    rows: { $ref: '#/components/schemas/RowSet' }
    fields: { type: object, additionalProperties: { $ref: '#/components/schemas/TemporalValue' } }
    limit: { type: integer }
    keep: { type: string, enum: [latest, earliest] }
    order: { type: string, enum: [asc, desc] }

EventTimeline:
  type: object
  required: [events]
  additionalProperties: false
  properties:
    events: { type: array, items: { type: string } }
    max_events: { type: integer }
    pack: { type: boolean }

Neighborhood:
  type: object
  required: [hops]
  additionalProperties: false
  properties:
    hops: { type: array, items: { type: object, additionalProperties: { type: integer } }, description: Each maps steps to fan-outs }
    window: { type: array, items: {}, description: 'Two durations from the anchor time that timed neighbours lie between; the first may be null' }
    strategy: { type: string, enum: [latest, uniform] }
    seed: { type: integer, format: int64 }
    fields: { type: object, additionalProperties: { type: object, additionalProperties: { $ref: '#/components/schemas/TemporalValue' } } }

Fit:
  type: object
  additionalProperties: false
  properties:
    cutoff: { description: 'An ISO 8601 time, or seconds since 1970' }
    columns: { type: object, description: Table to its columns, additionalProperties: { type: array, items: { type: string } } }
    scope: { type: string, enum: [all, sampled] }
    tokenizer: { $ref: '#/components/schemas/FitTokenizer' }

FitTokenizer:
  type: object
  required: [columns]
  additionalProperties: false
  properties:
    columns: { type: object, description: Table to its columns, additionalProperties: { type: array, items: { type: string } } }
    vocab_size: { type: integer }
    min_frequency: { type: integer }

IndexTuning:
  type: object
  additionalProperties: false
  properties:
    build: { type: string, enum: [if_missing, never] }
    shards: { type: integer }
    threads: { type: integer }

import { groupId } from './groups';
import { withParameters } from './url';

/** The UI's URLs. Features link to each other only through these. */
export const links = {
  table: (name: string) => `/tables/${encodeURIComponent(name)}`,
  dataset: (name: string) => `/datasets/${encodeURIComponent(name)}`,
  newDataset: (table: string) => `/new-dataset?table=${encodeURIComponent(table)}`,
  review: (dataset: string) => `${links.dataset(dataset)}/review`,
  /** If a version is given, the link shows the episode as it is in that version's snapshot. */
  episode: (dataset: string, group: unknown, frame: number | undefined, version = '') =>
    links.review(dataset) + withParameters('', { episode: groupId(group), frame: String(frame ?? ''), version }),
  /** The same for a series that is ordered by time, at the row whose order key has a value. */
  series: (dataset: string, group: unknown, time: unknown, version: string) =>
    links.review(dataset) + withParameters('', { episode: groupId(group), at: String(time), version }),
  version: (id: string) => `/versions/${id}`,
  run: (id: string) => `/runs/${id}`,
  job: (id: string) => `/jobs/${id}`,
};

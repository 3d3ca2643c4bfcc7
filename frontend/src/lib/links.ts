/** The UI's URLs. Features link to each other only through these. */
export const links = {
  table: (name: string) => `/tables/${encodeURIComponent(name)}`,
  dataset: (name: string) => `/datasets/${encodeURIComponent(name)}`,
  newDataset: (table: string) => `/new-dataset?table=${encodeURIComponent(table)}`,
  version: (id: string) => `/versions/${id}`,
  run: (id: string) => `/runs/${id}`,
  job: (id: string) => `/jobs/${id}`,
};

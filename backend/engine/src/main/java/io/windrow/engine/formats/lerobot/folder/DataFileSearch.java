package io.windrow.engine.formats.lerobot.folder;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.table.Keys;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Finds the data file of each v3.0 episode by {@code episode_index}, where the list names none or a wrong one. */
final class DataFileSearch {
    private final Source source;
    private final DatasetInfo info;
    private final Set<String> searched = new HashSet<>();
    private final Map<Long, Set<String>> holders = new HashMap<>();
    private boolean searchedAll;

    private DataFileSearch(Source source, DatasetInfo info) {
        this.source = source;
        this.info = info;
    }

    /**
     * Corrects each episode's data file. Files that no wanted episode names are downloaded only if an episode is not
     * in its listed file.
     */
    static List<Episode> locate(
            Source source, DatasetInfo info, List<Episode> listed, Set<Long> excluded, Findings findings)
            throws IOException {
        if (!info.sharesFiles()) {
            return listed;
        }
        DataFileSearch search = new DataFileSearch(source, info);
        List<Episode> located = new ArrayList<>();
        for (Episode episode : listed) {
            boolean isWanted = !excluded.contains(episode.number()) && !Objects.equals(episode.length(), 0L);
            located.add(isWanted ? search.locate(episode, findings) : episode);
        }
        return located;
    }

    private Episode locate(Episode episode, Findings findings) throws IOException {
        String named = episode.dataPath();
        if (named != null) {
            search(named);
            if (holdersOf(episode).contains(named)) {
                return episode;
            }
        }
        searchAll();
        if (holdersOf(episode).size() != 1) {
            return episode;
        }
        String found = holdersOf(episode).iterator().next();
        if (named != null) {
            findings.warn(
                    "STALE_METADATA",
                    "The list of episodes has a wrong data/chunk_index or data/file_index. Rows are found by episode_index.",
                    episode.number(),
                    "it is in '%s', not in '%s'.".formatted(found, named));
        }
        return episode.inDataFile(found);
    }

    private Set<String> holdersOf(Episode episode) {
        return holders.getOrDefault(episode.number(), Set.of());
    }

    private void searchAll() throws IOException {
        if (!searchedAll) {
            searchedAll = true;
            for (String path : info.dataPath().matching(Map.of(), source.files())) {
                search(path);
            }
        }
    }

    private void search(String path) throws IOException {
        if (!searched.add(path)) {
            return;
        }
        try (DataFile file = DataFile.open(source, path, info, Keys.EPISODE::equals)) {
            Long previous = null;
            while (file.next()) {
                long episode = file.requiredInteger(Keys.EPISODE);
                if (previous == null || episode != previous) {
                    previous = episode;
                    holders.computeIfAbsent(episode, number -> new HashSet<>()).add(path);
                }
            }
        } catch (WindrowException e) {
            // Its episodes are refused or skipped by name later.
            if (!Findings.isFaultOfTheSource(e)) {
                throw e;
            }
        }
    }
}

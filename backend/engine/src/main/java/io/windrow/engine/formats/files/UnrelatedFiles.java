package io.windrow.engine.formats.files;

import io.windrow.engine.formats.contract.Notes;
import io.windrow.engine.formats.source.SourceFile;
import java.util.List;
import java.util.Optional;

/** Notices a folder that holds several tables, such as the dump of a database, and not the parts of one. */
final class UnrelatedFiles {
    private UnrelatedFiles() {}

    /**
     * Warns if a file shares fewer than half of its columns with the first, and returns whether one does.
     *
     * @param all every data file, of which a preview has surveyed only some
     */
    static boolean note(List<SurveyedFile> surveyed, List<SourceFile> all, Notes notes) {
        Optional<SurveyedFile> stranger = surveyed.stream()
                .filter(file ->
                        !top(file.file()).equals(top(surveyed.get(0).file())) && isUnlike(surveyed.get(0), file))
                .findFirst();
        List<String> tops = all.stream().map(UnrelatedFiles::top).distinct().toList();
        // Folders such as year=2024 say that they are parts of one table.
        if (stranger.isEmpty() || tops.stream().anyMatch(name -> name.contains("="))) {
            return false;
        }
        notes.suggestSeparateTables(tops);
        notes.warn(
                "FILES_UNRELATED",
                "'%s' and '%s' have few columns in common, so one table of both is mostly nulls. If they are different tables, import each by itself."
                        .formatted(
                                surveyed.get(0).file().path(),
                                stranger.get().file().path()));
        return true;
    }

    private static boolean isUnlike(SurveyedFile one, SurveyedFile other) {
        long shared = one.columns().stream()
                .filter(column -> other.positionOf(column.name()) >= 0)
                .count();
        return 2 * shared < Math.min(one.columns().size(), other.columns().size());
    }

    private static String top(SourceFile file) {
        return file.path().split("/", 2)[0];
    }
}

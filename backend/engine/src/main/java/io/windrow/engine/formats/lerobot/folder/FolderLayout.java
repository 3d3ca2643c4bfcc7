package io.windrow.engine.formats.lerobot.folder;

import io.windrow.engine.error.WindrowException;
import io.windrow.engine.formats.source.Source;
import io.windrow.engine.formats.source.SourceFile;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** Tells the v2 layout from the v3 one by a folder's files, to check what {@code codebase_version} claims. */
final class FolderLayout {
    static final String V2_LIST = "meta/episodes.jsonl";
    static final String V3_LIST_FOLDER = "meta/episodes/";

    private FolderLayout() {}

    static boolean isV3List(String path) {
        return path.startsWith(V3_LIST_FOLDER) && path.endsWith(".parquet");
    }

    /**
     * Refuses a folder that has only the other version's layout. Files of both are fine, since a conversion may leave
     * old ones behind.
     */
    static void check(Source source, String version, boolean claimsV3) throws IOException {
        List<String> paths = source.files().stream().map(SourceFile::path).toList();
        boolean v2List = paths.contains(V2_LIST);
        boolean v3List = paths.stream().anyMatch(FolderLayout::isV3List);
        boolean v2Data = paths.stream()
                .anyMatch(Pattern.compile("data/.*episode_\\d+\\.parquet").asMatchPredicate());
        boolean v3Data = paths.stream()
                .anyMatch(Pattern.compile("data/.*file-\\d+\\.parquet").asMatchPredicate());
        if (claimsV3 && !v3List && !v3Data && (v2List || v2Data)) {
            throw contradiction(version, "v2.1", "a file for each episode");
        }
        if (!claimsV3 && !v2Data && (v2List ? v3List && v3Data : v3List || v3Data)) {
            throw contradiction(version, "v3.0", "files that episodes share");
        }
    }

    private static WindrowException contradiction(String claimed, String found, String sign) {
        return Source.invalid(
                "In '%s', codebase_version is %s, but the folder has the layout of %s, with %s. Make it %s."
                        .formatted(DatasetInfo.PATH, claimed, found, sign, found));
    }
}

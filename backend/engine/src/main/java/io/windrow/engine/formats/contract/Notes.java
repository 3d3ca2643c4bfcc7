package io.windrow.engine.formats.contract;

import io.windrow.engine.job.Progress;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What a format tells the user about one {@link Reading}. After a {@link WrongGuess}, the notes are thrown away. */
public final class Notes {
    private final Map<String, String> codesByWarning = new LinkedHashMap<>();
    private final Map<String, String> detected = new TreeMap<>();
    private List<String> separateTables = List.of();

    /** Adds a warning to the preview or the job. A text that is given twice is shown once. */
    public void warn(String code, String detail) {
        codesByWarning.put(detail, code);
    }

    /** The options that the format worked out by itself, spelt as a request would give them. The format adds to it. */
    public Map<String, String> detected() {
        return detected;
    }

    public List<String> warnings() {
        return List.copyOf(codesByWarning.keySet());
    }

    public void reportTo(Progress progress) {
        codesByWarning.forEach((detail, code) -> progress.warn(code, detail));
    }

    public List<String> warningCodes() {
        return List.copyOf(codesByWarning.values());
    }

    /** Says that these files and folders at the top of the source look like different tables. */
    public void suggestSeparateTables(List<String> names) {
        separateTables = names;
    }

    public List<String> separateTables() {
        return separateTables;
    }
}

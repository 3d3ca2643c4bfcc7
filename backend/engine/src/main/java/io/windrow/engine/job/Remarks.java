package io.windrow.engine.job;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;

/** Warnings that may apply to any number of episodes or files. Each names the first few, and counts the rest. */
public final class Remarks {
    private static final int MOST_NAMED = 3;

    private final Map<Remark, List<String>> examples = new LinkedHashMap<>();
    private final Map<Remark, Long> counts = new HashMap<>();

    private record Remark(String code, String sentence) {}

    public void add(String code, String sentence, String example) {
        Remark remark = new Remark(code, sentence);
        if (counts.merge(remark, 1L, Long::sum) <= MOST_NAMED) {
            examples.computeIfAbsent(remark, unused -> new ArrayList<>()).add(example);
        }
    }

    public void forEach(BiConsumer<String, String> codeAndText) {
        examples.forEach((remark, named) -> {
            long more = counts.getOrDefault(remark, 0L) - named.size();
            codeAndText.accept(
                    remark.code(),
                    "%s See %s%s."
                            .formatted(
                                    remark.sentence(),
                                    String.join("; ", named),
                                    more > 0 ? "; and " + more + " more" : ""));
        });
    }
}

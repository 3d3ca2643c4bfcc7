package io.windrow.engine.formats.source;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A dataset or a model on the Hugging Face Hub, and the paths of the Hub's API for it. */
record HubRepository(String source, String id, String revision, boolean isModel) {
    private static final Pattern SOURCE =
            Pattern.compile("hf://(?:datasets/|models/)?(\\w[\\w.-]{0,95}/\\w[\\w.-]{0,95})/?(?:@(\\w\\S*))?");

    static HubRepository parse(String source) {
        Matcher parts = SOURCE.matcher(source);
        if (!parts.matches()) {
            throw Source.invalid(
                    "'%s' is not a Hub dataset. Write hf://owner/name, or hf://owner/name@revision.".formatted(source));
        }
        return new HubRepository(
                source,
                parts.group(1),
                parts.group(2) == null ? "main" : parts.group(2),
                parts.start(1) > "hf://".length() && source.startsWith("hf://models/"));
    }

    String revisionPath() {
        return "/api/%s/%s/revision/%s".formatted(isModel ? "models" : "datasets", id, encode(revision));
    }

    String treePath(String commit) {
        return "/api/%s/%s/tree/%s?recursive=true".formatted(isModel ? "models" : "datasets", id, encode(commit));
    }

    String filePath(String commit, String path) {
        String encoded =
                Arrays.stream(path.split("/")).map(HubRepository::encode).collect(Collectors.joining("/"));
        return "%s/%s/resolve/%s/%s".formatted(isModel ? "" : "/datasets", id, encode(commit), encoded);
    }

    private static String encode(String segment) {
        return URLEncoder.encode(segment, StandardCharsets.UTF_8).replace("+", "%20");
    }
}

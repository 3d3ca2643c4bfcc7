package io.windrow.engine.formats.source;

import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** A dataset repository on the Hugging Face Hub, and the paths of the Hub's API for it. */
record HubRepository(String source, String id, String revision) {
    private static final Pattern SOURCE =
            Pattern.compile("hf://(?:datasets/)?(\\w[\\w.-]{0,95}/\\w[\\w.-]{0,95})/?(?:@(\\w\\S*))?");

    static HubRepository parse(String source) {
        Matcher parts = SOURCE.matcher(source);
        if (!parts.matches()) {
            throw Source.invalid(
                    "'%s' is not a Hub dataset. Write hf://owner/name, or hf://owner/name@revision.".formatted(source));
        }
        return new HubRepository(source, parts.group(1), parts.group(2) == null ? "main" : parts.group(2));
    }

    String revisionPath() {
        return "/api/datasets/%s/revision/%s".formatted(id, encode(revision));
    }

    String treePath(String commit) {
        return "/api/datasets/%s/tree/%s?recursive=true".formatted(id, encode(commit));
    }

    String filePath(String commit, String path) {
        String encoded =
                Arrays.stream(path.split("/")).map(HubRepository::encode).collect(Collectors.joining("/"));
        return "/datasets/%s/resolve/%s/%s".formatted(id, encode(commit), encoded);
    }

    private static String encode(String segment) {
        return URLEncoder.encode(segment, StandardCharsets.UTF_8).replace("+", "%20");
    }
}

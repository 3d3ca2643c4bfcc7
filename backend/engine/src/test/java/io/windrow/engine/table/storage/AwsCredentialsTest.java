package io.windrow.engine.table.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.commons.codec.digest.DigestUtils;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The SDK finds credentials in its process's environment, so each test starts a process with one of its own. All of AWS
 * is one local server for it: it can resolve no name, and does not ask for an instance's role.
 */
class AwsCredentialsTest {
    private final List<String> signatures = new CopyOnWriteArrayList<>();
    private HttpServer aws;

    @TempDir
    private Path home;

    static final class Child {
        public static void main(String[] arguments) {
            S3Settings.of(Map.of("s3.endpoint", arguments[0]))
                    .client()
                    .deleteObject(request -> request.bucket("lake").key("file"));
        }
    }

    @BeforeEach
    void startAws() throws IOException {
        aws = HttpServer.create(new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
        aws.createContext("/lake", exchange -> {
            signatures.add(exchange.getRequestHeaders().getFirst("Authorization"));
            answer(exchange, true, "");
        });
        aws.createContext("/token", exchange -> answer(exchange, body(exchange).contains("refresh-token"), """
                {"accessToken": "fresh-token", "expiresIn": 3600}"""));
        aws.createContext(
                "/federation/credentials",
                exchange -> answer(
                        exchange,
                        "fresh-token".equals(exchange.getRequestHeaders().getFirst("x-amz-sso_bearer_token")),
                        """
                {"roleCredentials": {"accessKeyId": "FROMSSO", "secretAccessKey": "s", "sessionToken": "t",
                 "expiration": 32503680000000}}"""));
        aws.createContext(
                "/", exchange -> answer(exchange, body(exchange).contains("WebIdentityToken=pod-token"), """
                <AssumeRoleWithWebIdentityResponse><AssumeRoleWithWebIdentityResult><Credentials>
                <AccessKeyId>FROMSTS</AccessKeyId><SecretAccessKey>s</SecretAccessKey><SessionToken>t</SessionToken>
                <Expiration>3000-01-01T00:00:00Z</Expiration>
                </Credentials></AssumeRoleWithWebIdentityResult></AssumeRoleWithWebIdentityResponse>"""));
        aws.start();
    }

    @AfterEach
    void stopAws() {
        aws.stop(0);
    }

    @Test
    void aPodsWebIdentitySignsRequests() throws Exception {
        Path token = Files.writeString(home.resolve("token"), "pod-token");

        callS3(Map.of(
                "AWS_WEB_IDENTITY_TOKEN_FILE", token.toString(), "AWS_ROLE_ARN", "arn:aws:iam::111122223333:role/lab"));

        assertThat(signatures).singleElement().asString().contains("Credential=FROMSTS/");
    }

    @Test
    void anSsoLoginIsRefreshedAndSignsRequests() throws Exception {
        Path cache = Files.createDirectories(home.resolve(".aws/sso/cache"));
        Files.writeString(home.resolve(".aws/config"), """
                [profile lab]
                sso_session = work
                sso_account_id = 111122223333
                sso_role_name = lab
                [sso-session work]
                sso_region = eu-west-1
                sso_start_url = https://sso.example/start
                """);
        Files.writeString(cache.resolve(DigestUtils.sha1Hex("work") + ".json"), """
                {"accessToken": "old-token", "expiresAt": "2020-01-01T00:00:00Z", "refreshToken": "refresh-token",
                 "startUrl": "https://sso.example/start", "region": "eu-west-1",
                 "clientId": "c", "clientSecret": "s", "registrationExpiresAt": "3000-01-01T00:00:00Z"}""");

        callS3(Map.of("AWS_PROFILE", "lab"));

        assertThat(signatures).singleElement().asString().contains("Credential=FROMSSO/");
    }

    private void callS3(Map<String, String> identity) throws Exception {
        String endpoint = "http://127.0.0.1:" + aws.getAddress().getPort();
        ProcessBuilder child = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "@../../scripts/quick-jvm.options",
                        "-XX:+UseSerialGC",
                        "-Duser.home=" + home,
                        "-Djdk.net.hosts.file=" + Files.createFile(home.resolve("hosts")),
                        "-cp",
                        System.getProperty("java.class.path"),
                        Child.class.getName(),
                        endpoint)
                .redirectErrorStream(true);
        child.environment().clear();
        child.environment().putAll(identity);
        child.environment()
                .putAll(Map.of(
                        "AWS_ENDPOINT_URL", endpoint, "AWS_REGION", "eu-west-1", "AWS_EC2_METADATA_DISABLED", "true"));
        Process process = child.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isZero();
    }

    private static String body(HttpExchange exchange) throws IOException {
        return new String(exchange.getRequestBody().readAllBytes(), UTF_8);
    }

    private static void answer(HttpExchange exchange, boolean allowed, String text) throws IOException {
        exchange.sendResponseHeaders(allowed ? 200 : 403, 0);
        exchange.getResponseBody().write(text.getBytes(UTF_8));
        exchange.close();
    }
}

package dev.xcheck.target.external;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.xcheck.script.BadInputException;
import java.net.URLDecoder;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import redis.clients.jedis.HostAndPort;

/**
 * {@code redis[s]://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]}. No message quotes any part of a URL that it cannot read,
 * since that part may be the password.
 *
 * @param credentials the arguments of AUTH: none, a password, or a user and a password
 */
public record ServerUrl(boolean tls, List<String> credentials, HostAndPort address, int database) {
    public static final String PASSWORD_VARIABLE = "XCHECK_PASSWORD";

    private static final String FORM = "redis://[[USER]:PASSWORD@]HOST[:PORT][/DATABASE]";
    private static final int USUAL_PORT = 6379;
    private static final int LAST_PORT = 65_535;

    /** People paste passwords unescaped, which {@code URI} refuses. All before the last {@code @} is credentials. */
    private static final Pattern PARTS = Pattern.compile("(?is)redis(?<tls>s)?://(?:(?<credentials>.*)@)?"
            + "(?:(?<host>[\\w.-]+)|\\[(?<ipv6>[\\p{XDigit}:.]+)])(?::(?<port>\\d{1,5}))?(?:/(?<database>\\d{1,9})?)?");

    /** Also in a misspelt URL, and in one that has been through {@code Path}. */
    private static final Pattern SECRET = Pattern.compile("(?is)(?<=://|rediss?:/(?!/)).*(?=@)|(?<=password=).*");

    public static boolean isMeant(String target) {
        return target.matches("(?is)rediss?://.*");
    }

    public static boolean isTls(String target) {
        return target.matches("(?is)\\s*rediss://.*");
    }

    /** Whether both targets are URLs that name the same host and port. */
    public static boolean haveOneAddress(String target, String other) {
        return address(target).isPresent() && address(target).equals(address(other));
    }

    private static Optional<HostAndPort> address(String target) {
        return Optional.of(PARTS.matcher(target.strip()))
                .filter(Matcher::matches)
                .map(ServerUrl::address);
    }

    private static HostAndPort address(Matcher parts) {
        return new HostAndPort(
                group(parts, "host").orElseGet(() -> parts.group("ipv6")),
                group(parts, "port").map(Integer::parseInt).orElse(USUAL_PORT));
    }

    /** Reads a URL, whose own password comes before the one from the environment. */
    public static ServerUrl parse(String text, Optional<String> password) {
        Matcher parts = PARTS.matcher(text);
        if (!parts.matches()) {
            throw new BadInputException("--target: a URL has the form " + FORM + ", or rediss:// for TLS");
        }
        HostAndPort address = address(parts);
        if (address.getPort() < 1 || address.getPort() > LAST_PORT) {
            throw new BadInputException("--target: the URL's port must be from 1 to " + LAST_PORT);
        }
        return new ServerUrl(
                group(parts, "tls").isPresent(),
                credentials(group(parts, "credentials").orElse(""), password),
                address,
                group(parts, "database").map(Integer::parseInt).orElse(0));
    }

    /** A message that may quote a URL, without that URL's credentials. */
    public static String withoutSecrets(String message) {
        return SECRET.matcher(message).replaceFirst("***");
    }

    /** One word alone is the password, as for redis-cli, unless the environment has one. */
    private static List<String> credentials(String written, Optional<String> fromEnvironment) {
        int colon = written.indexOf(':');
        if (colon < 0 && fromEnvironment.isEmpty()) {
            return written.isEmpty() ? List.of() : List.of(decode(written));
        }
        String user = decode(colon < 0 ? written : written.substring(0, colon));
        String own = colon < 0 ? "" : decode(written.substring(colon + 1));
        String password = own.isEmpty() ? fromEnvironment.orElse("") : own;
        if (user.isEmpty()) {
            return password.isEmpty() ? List.of() : List.of(password);
        }
        return List.of(user, password);
    }

    private static String decode(String text) {
        try {
            return URLDecoder.decode(text.replace("+", "%2B"), UTF_8);
        } catch (IllegalArgumentException quotesThePassword) {
            throw new BadInputException("--target: in the URL's user and password, write % as %25; or give the password"
                    + " as it is in " + PASSWORD_VARIABLE);
        }
    }

    private static Optional<String> group(Matcher parts, String name) {
        return Optional.ofNullable(parts.group(name));
    }

    /** The address alone. */
    @Override
    public String toString() {
        return address.toString();
    }
}

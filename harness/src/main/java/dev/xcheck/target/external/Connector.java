package dev.xcheck.target.external;

import dev.xcheck.model.reply.Bytes;
import dev.xcheck.model.reply.Reply;
import dev.xcheck.target.NoServerException;
import dev.xcheck.target.resp.Connection;
import dev.xcheck.target.resp.Pipeline;
import dev.xcheck.target.resp.Pipelining;
import dev.xcheck.target.resp.ServerFaultException;
import java.security.cert.CertificateException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import javax.net.ssl.SSLParameters;
import javax.net.ssl.SSLSocketFactory;
import redis.clients.jedis.DefaultJedisClientConfig;

/** Opens connections to a URL: TLS, then the password, then the database. */
record Connector(ServerUrl url, Optional<SSLSocketFactory> trust) {

    String source() {
        return "server at " + url.address();
    }

    /** Throws {@link NoServerException} if xcheck is refused, and {@link ServerFaultException} on silence. */
    Connection open(Duration timeout) {
        Connection connection = new Connection(url.address(), sockets(), timeout);
        try {
            logIn(new Pipeline(connection, Pipelining.PIPELINED));
            return connection;
        } catch (RuntimeException e) {
            connection.close();
            throw e;
        }
    }

    /** Why no first connection could be made, with what to try. */
    NoServerException explain(ServerFaultException failure) {
        Optional<Throwable> untrusted = Stream.<Throwable>iterate(failure, cause -> cause != null, Throwable::getCause)
                .dropWhile(cause -> !(cause instanceof CertificateException))
                .reduce((outer, inner) -> inner);
        if (untrusted.isPresent()) {
            return new NoServerException("the certificate of the " + source() + " is not trusted: "
                    + untrusted.get().getMessage() + ". It must name the URL's host, and --cacert a private authority");
        }
        String hint = url.tls()
                ? "; does it speak TLS on that port, without asking for a client's certificate?"
                : "; if it speaks TLS, use rediss://";
        boolean listens = failure.kind() != ServerFaultException.Kind.NO_CONNECTION;
        return new NoServerException("the " + source() + " " + failure.account() + (listens ? hint : ""));
    }

    // Jedis's newer options take a key store's file, not certificates.
    @SuppressWarnings("deprecation")
    private DefaultJedisClientConfig.Builder sockets() {
        DefaultJedisClientConfig.Builder sockets = DefaultJedisClientConfig.builder();
        if (url.tls()) {
            SSLParameters verifyingHost = new SSLParameters();
            verifyingHost.setEndpointIdentificationAlgorithm("HTTPS");
            sockets.ssl(true).sslParameters(verifyingHost);
            trust.ifPresent(sockets::sslSocketFactory);
        }
        return sockets;
    }

    private void logIn(Pipeline pipeline) {
        if (!url.credentials().isEmpty()) {
            List<Bytes> auth = Bytes.list("AUTH", url.credentials());
            // The error is never quoted, since it may echo the password.
            if (pipeline.ask(auth) instanceof Reply.Failure failure) {
                boolean wrong = Set.of("WRONGPASS", "NOAUTH").contains(failure.code());
                throw new NoServerException("the " + source() + " refuses the password"
                        + (wrong ? ": it is wrong, or the user is" : "; perhaps it has none"));
            }
        } else if (pipeline.ask(Bytes.list("PING")) instanceof Reply.Failure failure) {
            throw new NoServerException("the " + source()
                    + (failure.code().equals("NOAUTH")
                            ? " wants a password: put it in the URL or in " + ServerUrl.PASSWORD_VARIABLE
                            : " answers PING with " + ServerFaultException.quote(failure)));
        }
        if (url.database() != 0
                && pipeline.ask(Bytes.list("SELECT", url.database())) instanceof Reply.Failure failure) {
            throw new NoServerException("the " + source() + " refuses database " + url.database() + ": "
                    + ServerFaultException.quote(failure));
        }
    }
}

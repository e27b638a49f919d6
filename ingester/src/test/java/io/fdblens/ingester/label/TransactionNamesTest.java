package io.fdblens.ingester.label;

import static io.fdblens.ingester.label.Labelling.attempt;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.fdblens.ingester.label.Labelling.Input;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TransactionNamesTest {
  private final KeyMaker maker = new KeyMaker(4);

  @ParameterizedTest
  @CsvSource(
      delimiter = '~',
      textBlock =
          """
          {oneof:checkout|login}                         ~ checkout, login
          {oneof:s3upload|checkout_v2|login}             ~ s3upload, checkout_v2, login
          {oneof:checkout|login}-{any uuid}              ~ checkout-?, login-?
          {oneof:checkout|login}-{any hex:16}            ~ checkout-?, login-?
          {oneof:checkout|login}_{next:1}                ~ checkout_?, login_?
          {oneof:getOrder|getUser}{any:900000}           ~ getOrder?, getUser?
          {oneof:Cart.add|Cart.view}:{any base62:12}     ~ Cart.add:?, Cart.view:?
          {oneof:checkout|login}.{any letters:10}        ~ checkout.?, login.?
          {any uuid}/{oneof:checkout|login}              ~ ?/checkout, ?/login
          {any uuid}-{oneof:checkout|login}              ~ ?-checkout, ?-login
          req-{any hex:12}-{oneof:checkout|login}        ~ req-?-checkout, req-?-login
          GET /users/{any:9000}/{oneof:cart|orders}      ~ GET /users/?/cart, GET /users/?/orders
          op={oneof:pay|ship} user={zipf:9000 word}      ~ op=pay user=?, op=ship user=?
          {any uuid}                                     ~ ?
          {any base62:16}                                ~ ?
          """)
  void aNameIsTheDebugIdentifierWithoutItsIds(String identifier, String names) {
    assertThat(names(identifier, 2000)).containsExactlyInAnyOrder(names.split(", ", -1));
  }

  @Test
  void theBusiestOfManyNamesKeepsItsName() {
    String busiest = new String(maker.key("api/{plus:7 word}"), UTF_8);

    assertThat(names("api/{hot:9000 word}", 60)).contains(busiest);
  }

  @Test
  void anAttemptWithoutAnIdentifierHasNoName() {
    assertThat(new Labelling().label(attempt().get("/a")).name).isZero();
  }

  @Test
  void identifiersOfRandomWordsStayBounded() {
    assertThat(names("{any:20 word}/{any:20 plus:30 word}:{any:20 word}|{any word}", 30_000))
        .hasSizeLessThanOrEqualTo(TransactionNames.MAX_NAMES + 100);
  }

  private List<String> names(String identifier, int attempts) {
    List<Input> inputs =
        Stream.generate(() -> new String(maker.key(identifier), UTF_8))
            .limit(attempts)
            .map(debugId -> Input.of(attempt().get("/a"), debugId))
            .toList();
    Labelling labelling = new Labelling().feed(inputs, Labelling.PAGE);
    return labelling.rows.stream().map(labelling::transaction).distinct().toList();
  }
}

CREATE TABLE public.fairpage_bot_luck (
    matches integer NOT NULL,
    seq integer NOT NULL,
    measured double precision NOT NULL,
    lead double precision NOT NULL,
    variance double precision NOT NULL,
    rolls bigint NOT NULL,
    unmeasured bigint NOT NULL,
    unusual boolean NOT NULL,
    with_rolls integer NOT NULL,
    moves character varying(32),
    next_look double precision
);
CREATE TABLE public.fairpage_corrections (
    id integer NOT NULL,
    made double precision NOT NULL,
    reason text NOT NULL,
    counts json NOT NULL
);
CREATE SEQUENCE public.fairpage_corrections_id_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.fairpage_corrections_id_seq OWNED BY public.fairpage_corrections.id;
CREATE TABLE public.fairpage_matches (
    seq integer NOT NULL,
    match_id text NOT NULL,
    first_seen double precision NOT NULL,
    verdict character varying(12) NOT NULL,
    status character varying(12),
    failures json NOT NULL,
    gaps json NOT NULL,
    commitment character varying(64),
    fingerprint json,
    pairs json,
    explanation text,
    is_problem boolean NOT NULL,
    look_again boolean NOT NULL,
    listed boolean NOT NULL,
    seen_live boolean NOT NULL,
    bot_seat integer,
    alerts integer NOT NULL,
    explained integer,
    seed_in_use boolean NOT NULL,
    series character varying(32),
    nonce bigint,
    board json,
    voids integer NOT NULL
);
CREATE SEQUENCE public.fairpage_matches_seq_seq
    AS integer
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1;
ALTER SEQUENCE public.fairpage_matches_seq_seq OWNED BY public.fairpage_matches.seq;
CREATE TABLE public.fairpage_seed_uses (
    digest character varying(64) NOT NULL,
    seq integer NOT NULL,
    live boolean NOT NULL,
    standing character varying(8) NOT NULL
);
CREATE TABLE public.fairpage_state (
    name character varying(40) NOT NULL,
    value json
);
CREATE TABLE public.fairpage_totals (
    name character varying(40) NOT NULL,
    count bigint NOT NULL
);
ALTER TABLE ONLY public.fairpage_corrections ALTER COLUMN id SET DEFAULT nextval('public.fairpage_corrections_id_seq'::regclass);
ALTER TABLE ONLY public.fairpage_matches ALTER COLUMN seq SET DEFAULT nextval('public.fairpage_matches_seq_seq'::regclass);
INSERT INTO public.fairpage_bot_luck VALUES (1, 11, 1798516946.5978756, -0.5053561898944383, 0.22196059284104303, 12, 0, false, 1, '596fb0bcde5e5e2fffcd62a47d22a9e7', NULL);
INSERT INTO public.fairpage_bot_luck VALUES (2, 12, 1798516946.6102734, -0.5053561898944383, 0.22196059284104303, 12, 10, false, 1, '4f53cda18c2baa0c0354bb5f9a3ecbe5', 0);
INSERT INTO public.fairpage_bot_luck VALUES (3, 14, 1798516946.6291232, -0.44193182672412756, 0.3535068319771511, 22, 10, false, 2, 'bb42f35e64b0e0fd458d6743d1690461', NULL);
INSERT INTO public.fairpage_matches VALUES (1, 'fair', 1798516946.084738, 'verified', 'finished', '[]', '[]', '3d682f1e516255086288a450a1c0a649f8254ab6ea480e18ea0eff5b4d3523d4', '{"count": 37, "outcomes": "c8fc19aadab6c52b8170c71abaf04c02", "seats": "7321797af203e91289e817bc29a6309d", "seeds": "cab08ef0660d384d4169b60b9a8b6d17", "whole": true, "listed": [39, "44bddb0bf691", "ebe313725902"], "skips": false, "games": true, "client": "74f06f1dfe9b", "players": ["4955e86e2aa7", "f3165d85240f"], "terms": []}', '[2, 2, 4, 2, 4, 3, 1, 2, 0, 1, 1, 1, 1, 1, 4, 0, 1, 2, 0, 2, 1]', NULL, false, false, true, false, 0, 0, NULL, false, NULL, NULL, 'null', 0);
INSERT INTO public.fairpage_matches VALUES (3, 'withheld', 1798516946.084738, 'incomplete', 'finished', '[]', '["seed-withheld"]', 'b42d4ca8000ec88dfb99848a9b57eee93d7511aaf894e10c2973abc7c531d912', '{"count": 37, "outcomes": "d52b694f5f138123042c427c8c67b619", "seats": "45431b42406ed917abffa3adae4ee4ab", "whole": false, "listed": [37, "d52b694f5f13", "af708701ed7b"], "skips": false, "games": true, "client": "1cddd3213e46", "players": ["9bca64c77856", "75130a958caa"], "terms": []}', '[3, 5, 1, 1, 1, 2, 1, 3, 0, 2, 3, 1, 3, 4, 1, 0, 2, 0, 0, 1, 1]', NULL, true, true, true, false, 0, 1, NULL, false, NULL, NULL, 'null', 0);
INSERT INTO public.fairpage_matches VALUES (4, 'open', 1798516946.084738, 'pending', 'playing', '[]', '[]', '017719ed101bee38e1b11372d81bfc3bd11732312ac76bfe22eb44231ab7079a', '{"count": 11, "outcomes": "0cae48d935a49b84787ab33eec38b1a0", "seats": "13dee5bec323a246ba6ace1a62e9b955", "whole": false, "listed": [11, "0cae48d935a4", "28ae7f6f6c92"], "skips": false, "games": false, "client": "af2aeb34036e", "players": ["0d2b2cdf652d", "f8043eebb580"], "terms": []}', 'null', NULL, false, true, true, true, 0, 0, NULL, false, NULL, NULL, 'null', 0);
INSERT INTO public.fairpage_matches VALUES (7, 'held', 1798516946.084738, 'verified', 'finished', '[]', '[]', 'd42a6e4f765bb4a447c84d5108aed506f4230a74f1e17ed4c63e16a447ea0393', '{"count": 37, "outcomes": "7a8076a856c8d74648e481d910ce72a9", "seats": "173c2800413309fec0a82d10e7327b95", "seeds": "6f3b1cd521e9669bcffc62bafa19c41d", "whole": true, "listed": [38, "94ccfd8fe434", "c9f530fcd68e"], "skips": false, "games": true, "client": "c38f5467237b", "players": ["0774350c8dd1", "18c2cb6e3219"], "terms": []}', '[2, 3, 3, 3, 0, 1, 1, 0, 3, 3, 3, 0, 1, 0, 2, 0, 2, 3, 0, 5, 0]', NULL, false, false, true, false, 0, 0, NULL, false, NULL, NULL, 'null', 0);
INSERT INTO public.fairpage_matches VALUES (8, 'holder', 1798516946.084738, 'pending', 'playing', '[]', '[]', 'd42a6e4f765bb4a447c84d5108aed506f4230a74f1e17ed4c63e16a447ea0393', '{"count": 11, "outcomes": "3f8a1473c1966b3407e62f8f1a68ff69", "seats": "0fef9d55188a0362893b0f31fb826ddd", "whole": false, "listed": [11, "3f8a1473c196", "c6105eacff8f"], "skips": false, "games": false, "client": "0788e835fc03", "players": ["b322c093004d", "736975314da4"], "terms": []}', 'null', NULL, false, true, true, true, 0, 0, NULL, false, NULL, NULL, 'null', 0);
INSERT INTO public.fairpage_matches VALUES (9, 'old-round', 1798516946.084738, 'verified', 'finished', '[]', '[]', 'c78071b0d42012a60ca8d2c35d688ea705440bc7be733f2a3bad663d7b97838b', '{"count": 5, "outcomes": "7679f355205179bac73a48105406c25c", "seeds": "b3445db5f35fed33ed19b1375fcc235c", "whole": true, "listed": [0, "4f53cda18c2b", null], "skips": false, "games": false, "players": ["034dcbd253e0"], "terms": []}', 'null', NULL, false, false, true, false, 0, 0, NULL, false, '39b06e686cd1760ee5abfacfffa06e47', 1, '{"tiles": 25, "mines": [8, 10, 15, 17, 22]}', 0);
INSERT INTO public.fairpage_matches VALUES (10, 'live-round', 1798516946.084738, 'pending', 'playing', '[]', '[]', 'c78071b0d42012a60ca8d2c35d688ea705440bc7be733f2a3bad663d7b97838b', '{"count": 0, "outcomes": "4f53cda18c2baa0c0354bb5f9a3ecbe5", "whole": false, "listed": [0, "4f53cda18c2b", null], "skips": false, "games": false, "players": [], "terms": [2, 5, 25]}', 'null', NULL, false, true, true, true, 0, 0, NULL, false, '39b06e686cd1760ee5abfacfffa06e47', 2, 'null', 0);
INSERT INTO public.fairpage_matches VALUES (11, 'bot', 1798516946.084738, 'verified', 'abandoned', '[]', '[]', '67847a27ad2cff2b7affcb21d3190728167099ea0f8aed0075061783eccdc817', '{"count": 12, "outcomes": "65803719530ded97ba07c26fb725f7f5", "seats": "6ebcf5976b3196bac506a407f835132b", "seeds": "11072d8d294cb9ce6cfc72d4128348af", "whole": true, "listed": [12, "65803719530d", "7ff122399998"], "skips": false, "games": false, "players": ["3cf31dc1e7bd"], "terms": []}', '[0, 1, 1, 0, 0, 1, 0, 1, 1, 0, 1, 0, 2, 0, 1, 0, 1, 1, 0, 0, 0]', NULL, false, false, true, false, 2, 0, NULL, false, NULL, NULL, 'null', 0);
INSERT INTO public.fairpage_matches VALUES (12, 'late', 1798516946.084738, 'verified', 'abandoned', '[]', '[]', '60da75dc23732502bc7d269798487b53422576cb09e9429be2a40c078b004b45', '{"count": 10, "outcomes": "afaf140af4f6daadb992c2421b405417", "seats": "7c695670346b7ad04740567b0dd99fe0", "seeds": "fb0e24ab194b8a4716c154ddd9ebc3cd", "whole": true, "listed": [10, "afaf140af4f6", "8d3f5129e054"], "skips": false, "games": false, "players": ["96dd70deef3d"], "terms": []}', '[1, 1, 0, 1, 1, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 0, 0, 0, 2, 1]', NULL, false, false, true, false, 2, 0, NULL, false, NULL, NULL, 'null', 0);
INSERT INTO public.fairpage_matches VALUES (2, 'bad', 1798516946.084738, 'failed', 'finished', '["roll-mismatch"]', '[]', 'a106127a270d8730fc6fe349f0096c270840ca4e33e0542109c538700f6a9dc9', '{"count": 37, "outcomes": "96007042d4faee3161f257a4f78c361d", "seats": "7321797af203e91289e817bc29a6309d", "seeds": "2eb920304f53b06e5c82db6cc93531b9", "whole": true, "listed": [38, "b2a42b2da957", "1ad8c6d46c9b"], "skips": false, "games": true, "client": "bc29d218cb6b", "players": ["6f3b800e8076", "28b60abf2a84"], "terms": []}', '[0, 0, 2, 3, 5, 2, 0, 1, 4, 2, 4, 0, 3, 1, 2, 0, 0, 0, 1, 0, 5]', 'A logging bug', true, false, true, false, 0, 1, 1, false, NULL, NULL, 'null', 0);
INSERT INTO public.fairpage_matches VALUES (13, 'deserted', 1798516946.084738, 'pending', 'playing', '[]', '[]', '96217436ef9fe09c3bda8bb3626e98b279b6ef7a7f90ed2d666c88a57bf6c1d4', '{"count": 10, "outcomes": "756d74797be1bd1efbe87e6fec201418", "seats": "63ac35f20242e895c54350ffc4ff8c3f", "whole": false, "listed": [11, "5b78f0308f23", "0fef9d55188a"], "skips": false, "games": false, "players": ["5190e93fb701"], "terms": []}', 'null', NULL, false, true, true, true, 2, 0, NULL, false, NULL, NULL, 'null', 0);
INSERT INTO public.fairpage_matches VALUES (14, 'chain', 1798516946.084738, 'verified', 'abandoned', '[]', '[]', 'afc93a77885081caac1cc98f51bf0166e9369abdabc2e3a59d39f891cf4b4ed7', '{"count": 10, "outcomes": "636da71f41fa5dd8943010fa5edfa1eb", "seats": "7c695670346b7ad04740567b0dd99fe0", "whole": true, "listed": [10, "636da71f41fa", "85a0fd81b20a"], "skips": true, "games": false, "players": [], "chains": [[1, 1, 3, "51b660b09237"], [1, 5, 11, "7003461734a1"]], "terms": []}', '[0, 1, 1, 0, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 0, 1]', NULL, false, false, true, false, 2, 0, NULL, false, NULL, NULL, 'null', 1);
INSERT INTO public.fairpage_matches VALUES (5, 'twin-1', 1798516946.084738, 'failed', 'finished', '["seed-reused"]', '[]', '29fca6a1f64600089da6267bfeea11a4d3b550a669979bbe300f2772a03bc0bd', '{"count": 37, "outcomes": "f89e7fedafedf74ecdd1199195dc7099", "seats": "7321797af203e91289e817bc29a6309d", "seeds": "3b68cc25d65f4f45beb536e62157d68c", "whole": true, "listed": [37, "f89e7fedafed", "e04eb134cb8c"], "skips": false, "games": true, "client": "ac7061f74597", "players": ["11e2a93b7aef", "0eab6ce6e4fb"], "terms": []}', '[1, 2, 2, 2, 2, 2, 0, 2, 3, 1, 2, 1, 4, 1, 6, 0, 0, 2, 0, 1, 1]', NULL, true, false, true, false, 0, 1, NULL, false, NULL, NULL, 'null', 0);
INSERT INTO public.fairpage_matches VALUES (6, 'twin-2', 1798516946.084738, 'failed', 'finished', '["seed-reused"]', '[]', '29fca6a1f64600089da6267bfeea11a4d3b550a669979bbe300f2772a03bc0bd', '{"count": 37, "outcomes": "56dac0537f4864233ed20f7fb29d46a3", "seats": "7321797af203e91289e817bc29a6309d", "seeds": "c61d9483740a26f1de6a941ec4f2d3cb", "whole": true, "listed": [37, "56dac0537f48", "f747be7fdcc8"], "skips": false, "games": true, "client": "e5f38c6781c5", "players": ["21ee27fc3524", "79a15003de7c"], "terms": []}', '[0, 8, 4, 1, 2, 1, 2, 2, 1, 0, 0, 3, 1, 0, 1, 0, 3, 0, 2, 3, 1]', NULL, true, false, true, false, 0, 1, NULL, false, NULL, NULL, 'null', 0);
INSERT INTO public.fairpage_seed_uses VALUES ('017719ed101bee38e1b11372d81bfc3bd11732312ac76bfe22eb44231ab7079a', 4, true, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('f11d9203e509af8506fe0653f3586335', 10, true, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('chain 197c259afd81872ec72728f3bd7d44cc', 14, false, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('96217436ef9fe09c3bda8bb3626e98b279b6ef7a7f90ed2d666c88a57bf6c1d4', 13, true, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('3d682f1e516255086288a450a1c0a649f8254ab6ea480e18ea0eff5b4d3523d4', 1, false, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('fd1c977983ad7cfd58f08cbb04245d5c', 9, false, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('afc93a77885081caac1cc98f51bf0166e9369abdabc2e3a59d39f891cf4b4ed7', 14, false, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('a106127a270d8730fc6fe349f0096c270840ca4e33e0542109c538700f6a9dc9', 2, false, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('d42a6e4f765bb4a447c84d5108aed506f4230a74f1e17ed4c63e16a447ea0393', 7, false, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('c78071b0d42012a60ca8d2c35d688ea705440bc7be733f2a3bad663d7b97838b', 9, false, 'round');
INSERT INTO public.fairpage_seed_uses VALUES ('d42a6e4f765bb4a447c84d5108aed506f4230a74f1e17ed4c63e16a447ea0393', 8, true, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('c78071b0d42012a60ca8d2c35d688ea705440bc7be733f2a3bad663d7b97838b', 10, true, 'round');
INSERT INTO public.fairpage_seed_uses VALUES ('b42d4ca8000ec88dfb99848a9b57eee93d7511aaf894e10c2973abc7c531d912', 3, false, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('60da75dc23732502bc7d269798487b53422576cb09e9429be2a40c078b004b45', 12, false, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('67847a27ad2cff2b7affcb21d3190728167099ea0f8aed0075061783eccdc817', 11, false, 'alone');
INSERT INTO public.fairpage_seed_uses VALUES ('29fca6a1f64600089da6267bfeea11a4d3b550a669979bbe300f2772a03bc0bd', 5, false, 'counted');
INSERT INTO public.fairpage_seed_uses VALUES ('29fca6a1f64600089da6267bfeea11a4d3b550a669979bbe300f2772a03bc0bd', 6, false, 'counted');
INSERT INTO public.fairpage_state VALUES ('version', '3');
INSERT INTO public.fairpage_state VALUES ('siteFigures', 'null');
INSERT INTO public.fairpage_state VALUES ('place', '{"list": "6cf626c5831b3d5ef96c9451bfd71981", "first": "4bc8e813c9787e4da779bc342d03d734", "walked": 1798516946.084738, "whole": true, "cursor": "", "length": 14, "ids": "4bc8e813c9787e4da779bc342d03d734"}');
INSERT INTO public.fairpage_state VALUES ('revision', '"fb15d2b0d1314092"');
INSERT INTO public.fairpage_state VALUES ('liveOverAWeek', '0');
INSERT INTO public.fairpage_state VALUES ('finished', '1798516946.5262008');
INSERT INTO public.fairpage_state VALUES ('cutShort', 'false');
INSERT INTO public.fairpage_totals VALUES ('day 2026-12-29 all', 14);
INSERT INTO public.fairpage_totals VALUES ('pair 1-1', 9);
INSERT INTO public.fairpage_totals VALUES ('pair 1-2', 23);
INSERT INTO public.fairpage_totals VALUES ('pair 1-3', 18);
INSERT INTO public.fairpage_totals VALUES ('pair 1-4', 13);
INSERT INTO public.fairpage_totals VALUES ('pair 1-5', 16);
INSERT INTO public.fairpage_totals VALUES ('pair 1-6', 12);
INSERT INTO public.fairpage_totals VALUES ('pair 2-2', 5);
INSERT INTO public.fairpage_totals VALUES ('pair 2-3', 12);
INSERT INTO public.fairpage_totals VALUES ('pair 2-5', 9);
INSERT INTO public.fairpage_totals VALUES ('pair 2-6', 14);
INSERT INTO public.fairpage_totals VALUES ('pair 3-3', 6);
INSERT INTO public.fairpage_totals VALUES ('pair 3-4', 16);
INSERT INTO public.fairpage_totals VALUES ('pair 3-5', 7);
INSERT INTO public.fairpage_totals VALUES ('pair 3-6', 19);
INSERT INTO public.fairpage_totals VALUES ('pair 4-5', 10);
INSERT INTO public.fairpage_totals VALUES ('pair 4-6', 8);
INSERT INTO public.fairpage_totals VALUES ('pair 5-6', 14);
INSERT INTO public.fairpage_totals VALUES ('pair 6-6', 11);
INSERT INTO public.fairpage_totals VALUES ('queued', 0);
INSERT INTO public.fairpage_totals VALUES ('pair 2-4', 13);
INSERT INTO public.fairpage_totals VALUES ('pair 5-5', 3);
INSERT INTO public.fairpage_totals VALUES ('incomplete', 1);
INSERT INTO public.fairpage_totals VALUES ('pending', 4);
INSERT INTO public.fairpage_totals VALUES ('board 25 rounds', 1);
INSERT INTO public.fairpage_totals VALUES ('board 25 spread', 100);
INSERT INTO public.fairpage_totals VALUES ('board 25 tile 8', 1);
INSERT INTO public.fairpage_totals VALUES ('board 25 tile 10', 1);
INSERT INTO public.fairpage_totals VALUES ('board 25 tile 15', 1);
INSERT INTO public.fairpage_totals VALUES ('board 25 tile 17', 1);
INSERT INTO public.fairpage_totals VALUES ('board 25 tile 22', 1);
INSERT INTO public.fairpage_totals VALUES ('abandoned', 3);
INSERT INTO public.fairpage_totals VALUES ('bot-matches', 3);
INSERT INTO public.fairpage_totals VALUES ('bot-unended', 1);
INSERT INTO public.fairpage_totals VALUES ('void-rolls', 1);
INSERT INTO public.fairpage_totals VALUES ('void-matches', 1);
INSERT INTO public.fairpage_totals VALUES ('pair 4-4', 1);
INSERT INTO public.fairpage_totals VALUES ('failed', 3);
INSERT INTO public.fairpage_totals VALUES ('problems', 4);
INSERT INTO public.fairpage_totals VALUES ('day 2026-12-29 failed', 3);
INSERT INTO public.fairpage_totals VALUES ('verified', 6);
SELECT pg_catalog.setval('public.fairpage_corrections_id_seq', 1, false);
SELECT pg_catalog.setval('public.fairpage_matches_seq_seq', 14, true);
ALTER TABLE ONLY public.fairpage_bot_luck
    ADD CONSTRAINT fairpage_bot_luck_pkey PRIMARY KEY (matches);
ALTER TABLE ONLY public.fairpage_bot_luck
    ADD CONSTRAINT fairpage_bot_luck_seq_key UNIQUE (seq);
ALTER TABLE ONLY public.fairpage_corrections
    ADD CONSTRAINT fairpage_corrections_pkey PRIMARY KEY (id);
ALTER TABLE ONLY public.fairpage_matches
    ADD CONSTRAINT fairpage_matches_match_id_key UNIQUE (match_id);
ALTER TABLE ONLY public.fairpage_matches
    ADD CONSTRAINT fairpage_matches_pkey PRIMARY KEY (seq);
ALTER TABLE ONLY public.fairpage_seed_uses
    ADD CONSTRAINT fairpage_seed_uses_pkey PRIMARY KEY (digest, seq);
ALTER TABLE ONLY public.fairpage_state
    ADD CONSTRAINT fairpage_state_pkey PRIMARY KEY (name);
ALTER TABLE ONLY public.fairpage_totals
    ADD CONSTRAINT fairpage_totals_pkey PRIMARY KEY (name);
CREATE INDEX fairpage_matches_look_again ON public.fairpage_matches USING btree (look_again, seq);
CREATE INDEX fairpage_matches_problems ON public.fairpage_matches USING btree (is_problem, seq);
CREATE INDEX fairpage_matches_series ON public.fairpage_matches USING btree (series, nonce);
CREATE INDEX fairpage_matches_status ON public.fairpage_matches USING btree (status, seq);
CREATE INDEX fairpage_matches_voids ON public.fairpage_matches USING btree (voids, seq);
CREATE INDEX fairpage_seed_uses_live ON public.fairpage_seed_uses USING btree (live, digest);
CREATE INDEX fairpage_seed_uses_match ON public.fairpage_seed_uses USING btree (seq);

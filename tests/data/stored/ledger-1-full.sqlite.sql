BEGIN TRANSACTION;
CREATE TABLE fairpage_corrections (
	id INTEGER NOT NULL,
	made FLOAT NOT NULL,
	reason TEXT NOT NULL,
	counts JSON NOT NULL,
	PRIMARY KEY (id)
);
CREATE TABLE fairpage_matches (
	seq INTEGER NOT NULL,
	match_id VARCHAR(200) NOT NULL,
	first_seen FLOAT NOT NULL,
	verdict VARCHAR(12) NOT NULL,
	status VARCHAR(12),
	failures JSON NOT NULL,
	gaps JSON NOT NULL,
	commitment VARCHAR(64),
	fingerprint JSON,
	pairs JSON,
	explanation TEXT,
	is_problem BOOLEAN NOT NULL,
	look_again BOOLEAN NOT NULL,
	PRIMARY KEY (seq),
	UNIQUE (match_id)
);
INSERT INTO "fairpage_matches" VALUES(1,'fair',1.79827666581925654405e+09,'verified','finished','[]','[]','3d682f1e516255086288a450a1c0a649f8254ab6ea480e18ea0eff5b4d3523d4','{"count": 37, "outcomes": "c8fc19aadab6c52b8170c71abaf04c02", "seats": "7321797af203e91289e817bc29a6309d", "seeds": "cab08ef0660d384d4169b60b9a8b6d17", "whole": true}','[2, 2, 4, 2, 4, 3, 1, 2, 0, 1, 1, 1, 1, 1, 4, 0, 1, 2, 0, 2, 1]',NULL,0,0);
INSERT INTO "fairpage_matches" VALUES(2,'bad',1.79827666581925654405e+09,'failed','finished','["roll-mismatch"]','[]','a106127a270d8730fc6fe349f0096c270840ca4e33e0542109c538700f6a9dc9','{"count": 37, "outcomes": "96007042d4faee3161f257a4f78c361d", "seats": "7321797af203e91289e817bc29a6309d", "seeds": "2eb920304f53b06e5c82db6cc93531b9", "whole": true}','[0, 0, 2, 3, 5, 2, 0, 1, 4, 2, 4, 0, 3, 1, 2, 0, 0, 0, 1, 0, 5]','A logging bug',1,0);
INSERT INTO "fairpage_matches" VALUES(3,'withheld',1.79827666581925654405e+09,'incomplete','finished','[]','["seed-withheld"]','b42d4ca8000ec88dfb99848a9b57eee93d7511aaf894e10c2973abc7c531d912','{"count": 37, "outcomes": "d52b694f5f138123042c427c8c67b619", "seats": "45431b42406ed917abffa3adae4ee4ab", "seeds": null, "whole": false}','[3, 5, 1, 1, 1, 2, 1, 3, 0, 2, 3, 1, 3, 4, 1, 0, 2, 0, 0, 1, 1]',NULL,1,1);
INSERT INTO "fairpage_matches" VALUES(4,'open',1.79827666581925654405e+09,'pending','playing','[]','[]','017719ed101bee38e1b11372d81bfc3bd11732312ac76bfe22eb44231ab7079a','{"count": 11, "outcomes": "0cae48d935a49b84787ab33eec38b1a0", "seats": "13dee5bec323a246ba6ace1a62e9b955", "seeds": null, "whole": false}','null',NULL,0,1);
INSERT INTO "fairpage_matches" VALUES(5,'twin-1',1.79827666581925654405e+09,'failed','finished','["seed-reused"]','[]','29fca6a1f64600089da6267bfeea11a4d3b550a669979bbe300f2772a03bc0bd','{"count": 37, "outcomes": "f89e7fedafedf74ecdd1199195dc7099", "seats": "7321797af203e91289e817bc29a6309d", "seeds": "3b68cc25d65f4f45beb536e62157d68c", "whole": true}','[1, 2, 2, 2, 2, 2, 0, 2, 3, 1, 2, 1, 4, 1, 6, 0, 0, 2, 0, 1, 1]',NULL,1,0);
INSERT INTO "fairpage_matches" VALUES(6,'twin-2',1.79827666581925654405e+09,'failed','finished','["seed-reused"]','[]','29fca6a1f64600089da6267bfeea11a4d3b550a669979bbe300f2772a03bc0bd','{"count": 37, "outcomes": "56dac0537f4864233ed20f7fb29d46a3", "seats": "7321797af203e91289e817bc29a6309d", "seeds": "c61d9483740a26f1de6a941ec4f2d3cb", "whole": true}','[0, 8, 4, 1, 2, 1, 2, 2, 1, 0, 0, 3, 1, 0, 1, 0, 3, 0, 2, 3, 1]',NULL,1,0);
INSERT INTO "fairpage_matches" VALUES(7,'held',1.79827666581925654405e+09,'verified','finished','[]','[]','d42a6e4f765bb4a447c84d5108aed506f4230a74f1e17ed4c63e16a447ea0393','{"count": 37, "outcomes": "7a8076a856c8d74648e481d910ce72a9", "seats": "173c2800413309fec0a82d10e7327b95", "seeds": "6f3b1cd521e9669bcffc62bafa19c41d", "whole": true}','[2, 3, 3, 3, 0, 1, 1, 0, 3, 3, 3, 0, 1, 0, 2, 0, 2, 3, 0, 5, 0]',NULL,0,0);
INSERT INTO "fairpage_matches" VALUES(8,'holder',1.79827666581925654405e+09,'pending','playing','[]','[]','d42a6e4f765bb4a447c84d5108aed506f4230a74f1e17ed4c63e16a447ea0393','{"count": 11, "outcomes": "3f8a1473c1966b3407e62f8f1a68ff69", "seats": "0fef9d55188a0362893b0f31fb826ddd", "seeds": null, "whole": false}','null',NULL,0,1);
INSERT INTO "fairpage_matches" VALUES(9,'old-round',1.79827666581925654405e+09,'verified','finished','[]','[]','c78071b0d42012a60ca8d2c35d688ea705440bc7be733f2a3bad663d7b97838b','{"count": 5, "outcomes": "7679f355205179bac73a48105406c25c", "seats": null, "seeds": "b3445db5f35fed33ed19b1375fcc235c", "whole": true}','null',NULL,0,0);
INSERT INTO "fairpage_matches" VALUES(10,'live-round',1.79827666581925654405e+09,'pending','playing','[]','[]','c78071b0d42012a60ca8d2c35d688ea705440bc7be733f2a3bad663d7b97838b','{"count": 0, "outcomes": "4f53cda18c2baa0c0354bb5f9a3ecbe5", "seats": null, "seeds": null, "whole": false}','null',NULL,0,1);
INSERT INTO "fairpage_matches" VALUES(11,'typo',1.79827666581925654405e+09,'unreadable',NULL,'[]','[]',NULL,'null','null',NULL,0,1);
CREATE TABLE fairpage_seed_uses (
	digest VARCHAR(64) NOT NULL,
	seq INTEGER NOT NULL,
	live BOOLEAN NOT NULL,
	standing VARCHAR(8) NOT NULL,
	PRIMARY KEY (digest, seq)
);
INSERT INTO "fairpage_seed_uses" VALUES('3d682f1e516255086288a450a1c0a649f8254ab6ea480e18ea0eff5b4d3523d4',1,0,'alone');
INSERT INTO "fairpage_seed_uses" VALUES('a106127a270d8730fc6fe349f0096c270840ca4e33e0542109c538700f6a9dc9',2,0,'alone');
INSERT INTO "fairpage_seed_uses" VALUES('b42d4ca8000ec88dfb99848a9b57eee93d7511aaf894e10c2973abc7c531d912',3,0,'alone');
INSERT INTO "fairpage_seed_uses" VALUES('017719ed101bee38e1b11372d81bfc3bd11732312ac76bfe22eb44231ab7079a',4,1,'alone');
INSERT INTO "fairpage_seed_uses" VALUES('29fca6a1f64600089da6267bfeea11a4d3b550a669979bbe300f2772a03bc0bd',5,0,'counted');
INSERT INTO "fairpage_seed_uses" VALUES('29fca6a1f64600089da6267bfeea11a4d3b550a669979bbe300f2772a03bc0bd',6,0,'counted');
INSERT INTO "fairpage_seed_uses" VALUES('d42a6e4f765bb4a447c84d5108aed506f4230a74f1e17ed4c63e16a447ea0393',7,0,'held');
INSERT INTO "fairpage_seed_uses" VALUES('d42a6e4f765bb4a447c84d5108aed506f4230a74f1e17ed4c63e16a447ea0393',8,1,'held');
INSERT INTO "fairpage_seed_uses" VALUES('fd1c977983ad7cfd58f08cbb04245d5c',9,0,'alone');
INSERT INTO "fairpage_seed_uses" VALUES('f11d9203e509af8506fe0653f3586335',10,1,'alone');
CREATE TABLE fairpage_state (
	name VARCHAR(40) NOT NULL,
	value JSON,
	PRIMARY KEY (name)
);
INSERT INTO "fairpage_state" VALUES('version',1);
INSERT INTO "fairpage_state" VALUES('cursor','{"list": "a42b7b6023483f4e", "cursor": ""}');
INSERT INTO "fairpage_state" VALUES('liveOverAWeek',0);
INSERT INTO "fairpage_state" VALUES('finished',1.79827666609454417225e+09);
CREATE TABLE fairpage_totals (
	name VARCHAR(40) NOT NULL,
	count BIGINT NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "fairpage_totals" VALUES('queued',0);
INSERT INTO "fairpage_totals" VALUES('pair 3-3',6);
INSERT INTO "fairpage_totals" VALUES('pair 3-5',7);
INSERT INTO "fairpage_totals" VALUES('pair 2-5',9);
INSERT INTO "fairpage_totals" VALUES('pair 4-6',7);
INSERT INTO "fairpage_totals" VALUES('pair 5-5',3);
INSERT INTO "fairpage_totals" VALUES('pending',3);
INSERT INTO "fairpage_totals" VALUES('pair 1-6',11);
INSERT INTO "fairpage_totals" VALUES('problems',4);
INSERT INTO "fairpage_totals" VALUES('pair 3-6',16);
INSERT INTO "fairpage_totals" VALUES('pair 2-4',11);
INSERT INTO "fairpage_totals" VALUES('pair 2-2',5);
INSERT INTO "fairpage_totals" VALUES('pair 1-5',14);
INSERT INTO "fairpage_totals" VALUES('day 2026-12-26 all',11);
INSERT INTO "fairpage_totals" VALUES('incomplete',1);
INSERT INTO "fairpage_totals" VALUES('pair 3-4',13);
INSERT INTO "fairpage_totals" VALUES('pair 1-2',20);
INSERT INTO "fairpage_totals" VALUES('pair 5-6',12);
INSERT INTO "fairpage_totals" VALUES('verified',3);
INSERT INTO "fairpage_totals" VALUES('pair 4-5',8);
INSERT INTO "fairpage_totals" VALUES('failed',3);
INSERT INTO "fairpage_totals" VALUES('pair 1-4',12);
INSERT INTO "fairpage_totals" VALUES('day 2026-12-26 failed',3);
INSERT INTO "fairpage_totals" VALUES('pair 6-6',9);
INSERT INTO "fairpage_totals" VALUES('unreadable',1);
INSERT INTO "fairpage_totals" VALUES('pair 2-6',13);
INSERT INTO "fairpage_totals" VALUES('pair 1-1',8);
INSERT INTO "fairpage_totals" VALUES('pair 2-3',10);
INSERT INTO "fairpage_totals" VALUES('pair 1-3',16);
CREATE INDEX fairpage_matches_look_again ON fairpage_matches (look_again, seq);
CREATE INDEX fairpage_matches_problems ON fairpage_matches (is_problem, seq);
CREATE INDEX fairpage_seed_uses_standing ON fairpage_seed_uses (standing);
CREATE INDEX fairpage_seed_uses_match ON fairpage_seed_uses (seq);
COMMIT;

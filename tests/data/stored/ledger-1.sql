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
INSERT INTO "fairpage_matches" VALUES(1,'m1',1.79822648585490727423e+09,'verified','finished','[]','[]','db202389ad92b565dc280f3807aac4f645bd966efa06425b528907e52415f19d','{"count": 37, "outcomes": "5ed314447c4c3bd81086cd50e71bf1fa", "seats": "173c2800413309fec0a82d10e7327b95", "seeds": "2026e34cfa1ceee57c4597f64e1ce84a", "whole": true}','[3, 5, 1, 3, 0, 0, 1, 4, 2, 0, 2, 3, 3, 2, 1, 0, 0, 2, 1, 1, 1]',NULL,0,0);
INSERT INTO "fairpage_matches" VALUES(2,'bad',1.79822648585490727423e+09,'failed','finished','["roll-mismatch"]','[]','a106127a270d8730fc6fe349f0096c270840ca4e33e0542109c538700f6a9dc9','{"count": 37, "outcomes": "96007042d4faee3161f257a4f78c361d", "seats": "7321797af203e91289e817bc29a6309d", "seeds": "2eb920304f53b06e5c82db6cc93531b9", "whole": true}','[0, 0, 2, 3, 5, 2, 0, 1, 4, 2, 4, 0, 3, 1, 2, 0, 0, 0, 1, 0, 5]','A logging bug',1,0);
INSERT INTO "fairpage_matches" VALUES(3,'open',1.79822648585490727423e+09,'pending','playing','[]','[]','017719ed101bee38e1b11372d81bfc3bd11732312ac76bfe22eb44231ab7079a','{"count": 11, "outcomes": "0cae48d935a49b84787ab33eec38b1a0", "seats": "13dee5bec323a246ba6ace1a62e9b955", "seeds": null, "whole": false}','null',NULL,0,1);
CREATE TABLE fairpage_seed_uses (
	digest VARCHAR(64) NOT NULL,
	seq INTEGER NOT NULL,
	live BOOLEAN NOT NULL,
	standing VARCHAR(8) NOT NULL,
	PRIMARY KEY (digest, seq)
);
INSERT INTO "fairpage_seed_uses" VALUES('db202389ad92b565dc280f3807aac4f645bd966efa06425b528907e52415f19d',1,0,'alone');
INSERT INTO "fairpage_seed_uses" VALUES('a106127a270d8730fc6fe349f0096c270840ca4e33e0542109c538700f6a9dc9',2,0,'alone');
INSERT INTO "fairpage_seed_uses" VALUES('017719ed101bee38e1b11372d81bfc3bd11732312ac76bfe22eb44231ab7079a',3,1,'alone');
CREATE TABLE fairpage_state (
	name VARCHAR(40) NOT NULL,
	value JSON,
	PRIMARY KEY (name)
);
INSERT INTO "fairpage_state" VALUES('version',1);
INSERT INTO "fairpage_state" VALUES('cursor','{"list": "d95e2c1e671890be", "cursor": ""}');
INSERT INTO "fairpage_state" VALUES('liveOverAWeek',0);
INSERT INTO "fairpage_state" VALUES('finished',1.79822648591783928878e+09);
CREATE TABLE fairpage_totals (
	name VARCHAR(40) NOT NULL,
	count BIGINT NOT NULL,
	PRIMARY KEY (name)
);
INSERT INTO "fairpage_totals" VALUES('queued',0);
INSERT INTO "fairpage_totals" VALUES('pair 2-5',2);
INSERT INTO "fairpage_totals" VALUES('day 2026-12-25 all',3);
INSERT INTO "fairpage_totals" VALUES('pair 2-6',6);
INSERT INTO "fairpage_totals" VALUES('pair 3-5',3);
INSERT INTO "fairpage_totals" VALUES('problems',1);
INSERT INTO "fairpage_totals" VALUES('pair 5-6',1);
INSERT INTO "fairpage_totals" VALUES('failed',1);
INSERT INTO "fairpage_totals" VALUES('pair 1-5',5);
INSERT INTO "fairpage_totals" VALUES('pair 1-1',3);
INSERT INTO "fairpage_totals" VALUES('pair 3-3',3);
INSERT INTO "fairpage_totals" VALUES('pair 1-3',3);
INSERT INTO "fairpage_totals" VALUES('pair 4-6',2);
INSERT INTO "fairpage_totals" VALUES('pair 3-6',3);
INSERT INTO "fairpage_totals" VALUES('verified',1);
INSERT INTO "fairpage_totals" VALUES('pair 2-3',5);
INSERT INTO "fairpage_totals" VALUES('pair 6-6',6);
INSERT INTO "fairpage_totals" VALUES('pair 1-6',2);
INSERT INTO "fairpage_totals" VALUES('pair 2-2',1);
INSERT INTO "fairpage_totals" VALUES('pair 5-5',2);
INSERT INTO "fairpage_totals" VALUES('pair 3-4',6);
INSERT INTO "fairpage_totals" VALUES('pending',1);
INSERT INTO "fairpage_totals" VALUES('pair 2-4',6);
INSERT INTO "fairpage_totals" VALUES('pair 1-2',5);
INSERT INTO "fairpage_totals" VALUES('day 2026-12-25 failed',1);
INSERT INTO "fairpage_totals" VALUES('pair 1-4',6);
CREATE INDEX fairpage_matches_look_again ON fairpage_matches (look_again, seq);
CREATE INDEX fairpage_matches_problems ON fairpage_matches (is_problem, seq);
CREATE INDEX fairpage_seed_uses_match ON fairpage_seed_uses (seq);
CREATE INDEX fairpage_seed_uses_standing ON fairpage_seed_uses (standing);
COMMIT;

BEGIN TRANSACTION;
CREATE TABLE dealer_matches (
	place INTEGER NOT NULL, 
	match_id TEXT NOT NULL, 
	state TEXT NOT NULL, 
	touched DOUBLE NOT NULL, 
	PRIMARY KEY (place), 
	UNIQUE (match_id)
);
INSERT INTO "dealer_matches" VALUES(1,'ended-dice-bytes','{"version": 1, "secret": "b59961c7e2ed3fdd4f4a6ea7d7b1f35678364800b4d0b0a1b1c75edfa94576be", "dealt": true, "progress": {"dealt": 3, "last": 3, "game": 2, "tied": false, "seated": true}, "matchId": "ended-dice-bytes", "scheme": "dice-bytes", "status": "finished", "firstRoll": 1, "commitment": "0a88cb1486a19bb5805c9c99aba17d024f6b4cd08d7e22847e9b49b43d0b7199", "clientSeed": "seed 1:seed 2", "players": [{"name": "Ann", "clientSeed": "seed 1"}, {"name": "Bob", "clientSeed": "seed 2"}], "winner": 1, "rolls": null}',0.0);
INSERT INTO "dealer_matches" VALUES(2,'live-dice-bytes','{"version": 1, "secret": "a5cb9013751de4acc16628f4d4b6146caac2a6746a2c4e959c5062571f76cf49", "dealt": true, "progress": {"dealt": 3, "last": 3, "game": 1, "tied": false, "seated": true}, "matchId": "live-dice-bytes", "scheme": "dice-bytes", "status": "playing", "firstRoll": 1, "commitment": "c559347afa37d5aeb61a111786b7a2b8358d23ec6e829e0d487eb04f66b2c44b", "clientSeed": "seed 1:seed 2", "players": [{"name": "Ann", "clientSeed": "seed 1"}, {"name": "Bob", "clientSeed": "seed 2"}], "rolls": null}',0.0);
INSERT INTO "dealer_matches" VALUES(3,'ended-dice-uint32','{"version": 1, "secret": "423fc17a0c1925367ec0983fdeb4c04cef7be4f04fd54f43beb7e83b4fd0fa33", "dealt": true, "progress": {"dealt": 3, "last": 3, "game": 1, "tied": false, "seated": true}, "matchId": "ended-dice-uint32", "scheme": "dice-uint32", "status": "finished", "commitment": "affa38a17313b2068d1c70a9a3b88a39ff934157d646b8d23a3bebb1254161e7", "clientSeed": "seed 1:seed 2", "players": [{"name": "Ann", "clientSeed": "seed 1"}, {"name": "Bob", "clientSeed": "seed 2"}], "winner": 1, "rolls": null}',0.0);
INSERT INTO "dealer_matches" VALUES(4,'live-dice-uint32','{"version": 1, "secret": "76898c96ca037b672fe70afe80151a6022b73da8c6753155f2df69c91d4b6de9", "dealt": true, "progress": {"dealt": 3, "last": 3, "game": 1, "tied": false, "seated": true}, "matchId": "live-dice-uint32", "scheme": "dice-uint32", "status": "playing", "commitment": "b940e62e4ab65ea62dcce38f6d4faf012d440c50861310e7033a9c57453a2547", "clientSeed": "seed 1:seed 2", "players": [{"name": "Ann", "clientSeed": "seed 1"}, {"name": "Bob", "clientSeed": "seed 2"}], "rolls": null}',0.0);
INSERT INTO "dealer_matches" VALUES(5,'ended-dice-chain','{"version": 1, "secret": {"checkpoints": [[20000, "bb2c40b782a43e788bb1662fb6c0432f6afd493b2ad561217e40f9c49ea41e3d"], [16384, "d019516913e961b85fd042064d6021e37135b08da81f0335e689049918badc06"], [8192, "05d60bdd3a8ee9c4c7dcaa9655e46683b00a0bfe6d50787b71a60e5abd544865"], [4096, "8e997d958578dadb4d2eaf906f420b13878eafadbf17121f488cb3dfcda0009d"], [2048, "1dbbbe91cfa2287e607008a4d7e170f623b6a7bb3f3bbab6f1f9b47ee5559eb7"], [1024, "d1402cac44000e71c9ac0a20513ce152a69f7372e1395a35e8ffa96bfd628553"], [512, "e99dac42e109973c4cb375868f0e80de74f9405b709450a3c7be9750b8f94b1e"], [256, "62647e8f18eadb3861fe8e3743ac3229aa63db74e6bfbc2a8996adde365e43de"], [128, "aff7e9f9e11bd61778caae1d3f9bca955b257f6b5c3cffc54bfa99e0cee65f36"], [64, "7e229838b746dadc8cd0a6b0f0e9f73f296a9cba1a73a22468f7b170a9afe69d"], [32, "f604baca556b22299e251454b7fdeaf9f6e8433385207cfbfe34e559f017044f"], [16, "86dae28fa27ad0e59ef094d7f2e9b59381c04022dcf25c2a79945cf2b5dedad1"], [8, "ecd6e4955cc5d8299fe3a08fc0a3d39dfbf6f8be74aa0d609bd75a9046b9b689"], [4, "727e721ba019cd83819f5d89254b796969d4ee71a7b69939ce21c191df123644"], [3, "4a90927fc85cbfa55ad0aa89472656156b9a88c42329b6f4c78bd59e2cf9c4de"]], "house": [1, "981914ae6a112df4d3f26acc383eec5806136f088617f5d10f1a1dcc171fdcdf", 3, "4a90927fc85cbfa55ad0aa89472656156b9a88c42329b6f4c78bd59e2cf9c4de"], "people": [[1, [[1, "cf6d7f2bb734883a5f55878d7a3a8ade98ffb85eee8823dd987170ca6849a67b", 3, "f9793e24051af3f1b92d9bf032e09990d35da2ac447ae80d531bb689933c57a4"]], [], null], [2, [[1, "5596a90e81e2d0aca96fb41f2c556a3ec59216b3869b1af0e2c0d24f5c252bc2", 3, "281a104699a00f58ddcad0412c569e90562385e4c4a37ad370d1b1c3f0ee3141"]], [], null]], "n": 4, "asked": false}, "dealt": true, "progress": {"dealt": 3, "last": 3, "game": 1, "tied": false, "seated": true}, "matchId": "ended-dice-chain", "scheme": "dice-chain", "status": "finished", "commitment": "981914ae6a112df4d3f26acc383eec5806136f088617f5d10f1a1dcc171fdcdf", "players": [{"name": "Ann"}, {"name": "Bob"}], "winner": 1, "rolls": null}',0.0);
INSERT INTO "dealer_matches" VALUES(6,'live-dice-chain','{"version": 1, "secret": {"checkpoints": [[20000, "02a47d050bdecd10a63ed5a0d13c3c816d31c145faffdfc94b95827f39c7cf0e"], [16384, "3a43f4f45036c4662c24dd16cd8c3bc3eeaa04a9fb44c6edab14b6e005b88b2f"], [8192, "fbd3d6dba57f4aae4f0cb9b0174464da875782f8c42eee9ea34334374cc03b82"], [4096, "1af37af206681bd0997bb281676829b9467b039088d974eb036328d9e63eac7b"], [2048, "c861127ea31fb4750bd277ccc74c83ba1c6d7f9260f47710d378b6314efe624d"], [1024, "e7c1fc6a117f3ccbfc9563542b44b2b6a193386e3f9fbced4aa29050c28c83f9"], [512, "ab69b8069ace52fdb9ac2d145532c7d479fe833719728250d9b6ee72bd786ff9"], [256, "fdd287dfd4a1ddb90f1138c4c1cbf26c5ba70c9bea9ebef60f89b4d40b39988e"], [128, "bdfaf6ee7b6f718f5a8ba4845f54b6f00639eedb65218344084b92784c8f13ee"], [64, "b736a937c4925a15b7d506a71dba12b2fb8535d0fe47284910ed4cd951cb987a"], [32, "04fdb61fd94cd58824c730c2ac9b454ae7b57e4fd005a97e633a78e3356fb136"], [16, "0f1223f41587eb7449ed66224cd781302b4ce82d9767cf7d397fc32d68ad7b85"], [8, "e7e144b2bc105c7ed1f9283bd50315d939d099c1877aeaaa77c011499cd0204f"], [4, "28e3756e4dd5dc1a6a94ae17ed9a03c20a112f2a7b9a64d66970e3fd6d99f319"], [3, "a5ef2cd8b20588dc6067e94f05a184e052779d27c6d261ef87205d286aacff9f"]], "house": [1, "6f6acf981c28e5914834335c1507a06514f24d3716e680421a107b88f6007f90", 3, "a5ef2cd8b20588dc6067e94f05a184e052779d27c6d261ef87205d286aacff9f"], "people": [[1, [[1, "cf977c22954ac82fd4eb9b66b9be40bccbc46b16922ef8f1d6fe155c89e0fdaa", 3, "2b8158e2dc6a90d24ff681888085af0e620b6c9ad2759114218b51d89b652808"]], [], "3897683cd289f1a10553e3582b4c238d236221070fe9ee3801f1aa26ad89aff7"], [2, [[1, "0d7543d6fda4b28f3ebc0dc1882545d814007c12627f08638d97215235757728", 3, "8f68a3aa7ab5cb26bed76dd261449932ec1e502c20af927556a111f5bc17b874"]], [], null]], "n": 4, "asked": true}, "dealt": true, "progress": {"dealt": 3, "last": 3, "game": 1, "tied": false, "seated": true}, "matchId": "live-dice-chain", "scheme": "dice-chain", "status": "playing", "commitment": "6f6acf981c28e5914834335c1507a06514f24d3716e680421a107b88f6007f90", "players": [{"name": "Ann"}, {"name": "Bob"}], "rolls": null}',0.0);
INSERT INTO "dealer_matches" VALUES(7,'ended-mines-shake256','{"version": 1, "secret": "27efac251d1fddf45896540495f9a2425062441a62201200292459bf86b2bd88", "dealt": true, "progress": {"dealt": 0, "last": 0, "game": 0, "tied": false, "seated": null}, "matchId": "ended-mines-shake256", "scheme": "mines-shake256", "status": "finished", "commitment": "8521f53e7a7ea4494f6de56c99ee70cf14f97d1e74f6ef94c17b7484fe9981e7", "clientSeed": "seed 1:seed 2", "players": [{"name": "Ann", "clientSeed": "seed 1"}, {"name": "Bob", "clientSeed": "seed 2"}], "nonce": 7, "mineCount": 3, "tiles": 25, "rolls": null}',0.0);
INSERT INTO "dealer_matches" VALUES(8,'live-mines-shake256','{"version": 1, "secret": "1de85b9bc5fb96de614c472e5df97de05fcb191f739d4c5cbe3a7c9af642d53b", "dealt": true, "progress": {"dealt": 0, "last": 0, "game": 0, "tied": false, "seated": null}, "matchId": "live-mines-shake256", "scheme": "mines-shake256", "status": "playing", "commitment": "fe7a86891af5c6205386c4767b295d9253a079ebfbd2244642683fd3603eec12", "clientSeed": "seed 1:seed 2", "players": [{"name": "Ann", "clientSeed": "seed 1"}, {"name": "Bob", "clientSeed": "seed 2"}], "nonce": 7, "mineCount": 3, "tiles": 25, "rolls": null}',0.0);
INSERT INTO "dealer_matches" VALUES(9,'erased','{"version": 1, "secret": "abd730ef3ebba8ba567495f4e2328192ca1307bc2b687448237ed9d2c07c56c8", "dealt": false, "progress": {"dealt": 0, "last": 0, "game": 0, "tied": false, "seated": null}, "matchId": "erased", "scheme": "dice-bytes", "status": "abandoned", "firstRoll": 1, "commitment": "4710a11b1be2bb6b0b538b30787eae667f69b4ba94150cff0a64226570e3dc1f", "players": [{}, {"name": "Robo", "bot": true}], "rolls": null}',0.0);
CREATE TABLE dealer_rolls (
	place BIGINT NOT NULL, 
	n INTEGER NOT NULL, 
	roll TEXT NOT NULL, 
	PRIMARY KEY (place, n)
)
 WITHOUT ROWID

;
INSERT INTO "dealer_rolls" VALUES(1,1,'{"n": 1, "game": 1, "seat": 1, "dice": [6, 3], "move": ""}');
INSERT INTO "dealer_rolls" VALUES(1,2,'{"n": 2, "game": 1, "seat": 2, "dice": [6, 2], "move": ""}');
INSERT INTO "dealer_rolls" VALUES(1,3,'{"n": 3, "game": 2, "seat": 1, "dice": [4, 1], "move": ""}');
INSERT INTO "dealer_rolls" VALUES(2,1,'{"n": 1, "game": 1, "dice": [1, 1], "tie": true}');
INSERT INTO "dealer_rolls" VALUES(2,2,'{"n": 2, "game": 1, "seat": 2, "dice": [2, 3]}');
INSERT INTO "dealer_rolls" VALUES(2,3,'{"n": 3, "game": 1, "seat": 1, "dice": [6, 5]}');
INSERT INTO "dealer_rolls" VALUES(3,1,'{"n": 1, "game": 1, "seat": 1, "dice": [5, 4]}');
INSERT INTO "dealer_rolls" VALUES(3,2,'{"n": 2, "game": 1, "seat": 2, "dice": [2, 5], "move": ""}');
INSERT INTO "dealer_rolls" VALUES(3,3,'{"n": 3, "game": 1, "seat": 1, "dice": [6, 5], "move": ""}');
INSERT INTO "dealer_rolls" VALUES(4,1,'{"n": 1, "game": 1, "seat": 1, "dice": [1, 1]}');
INSERT INTO "dealer_rolls" VALUES(4,2,'{"n": 2, "game": 1, "seat": 2, "dice": [5, 3], "move": ""}');
INSERT INTO "dealer_rolls" VALUES(4,3,'{"n": 3, "game": 1, "seat": 1, "dice": [5, 3], "move": ""}');
INSERT INTO "dealer_rolls" VALUES(5,1,'{"n": 1, "game": 1, "seat": 2, "dice": [1, 4], "move": ""}');
INSERT INTO "dealer_rolls" VALUES(5,2,'{"n": 2, "game": 1, "seat": 1, "dice": [3, 2]}');
INSERT INTO "dealer_rolls" VALUES(5,3,'{"n": 3, "game": 1, "seat": 2, "dice": [6, 6], "move": ""}');
INSERT INTO "dealer_rolls" VALUES(6,1,'{"n": 1, "game": 1, "seat": 2, "dice": [1, 4]}');
INSERT INTO "dealer_rolls" VALUES(6,2,'{"n": 2, "game": 1, "seat": 1, "dice": [1, 2], "move": ""}');
INSERT INTO "dealer_rolls" VALUES(6,3,'{"n": 3, "game": 1, "seat": 2, "dice": [1, 5]}');
CREATE TABLE dealer_seats (
	place BIGINT NOT NULL, 
	seat INTEGER NOT NULL, 
	history TEXT, 
	erased BOOLEAN NOT NULL, 
	PRIMARY KEY (place, seat)
)
 WITHOUT ROWID

;
INSERT INTO "dealer_seats" VALUES(1,1,'e0bb390725ba9d1fd6e7133c22371160ee6a81a65342239316769c7024985e97',0);
INSERT INTO "dealer_seats" VALUES(1,2,NULL,0);
INSERT INTO "dealer_seats" VALUES(2,1,'e0bb390725ba9d1fd6e7133c22371160ee6a81a65342239316769c7024985e97',0);
INSERT INTO "dealer_seats" VALUES(2,2,NULL,0);
INSERT INTO "dealer_seats" VALUES(3,1,'e0bb390725ba9d1fd6e7133c22371160ee6a81a65342239316769c7024985e97',0);
INSERT INTO "dealer_seats" VALUES(3,2,NULL,0);
INSERT INTO "dealer_seats" VALUES(4,1,'e0bb390725ba9d1fd6e7133c22371160ee6a81a65342239316769c7024985e97',0);
INSERT INTO "dealer_seats" VALUES(4,2,NULL,0);
INSERT INTO "dealer_seats" VALUES(5,1,'e0bb390725ba9d1fd6e7133c22371160ee6a81a65342239316769c7024985e97',0);
INSERT INTO "dealer_seats" VALUES(5,2,NULL,0);
INSERT INTO "dealer_seats" VALUES(6,1,'e0bb390725ba9d1fd6e7133c22371160ee6a81a65342239316769c7024985e97',0);
INSERT INTO "dealer_seats" VALUES(6,2,NULL,0);
INSERT INTO "dealer_seats" VALUES(7,1,'e0bb390725ba9d1fd6e7133c22371160ee6a81a65342239316769c7024985e97',0);
INSERT INTO "dealer_seats" VALUES(7,2,NULL,0);
INSERT INTO "dealer_seats" VALUES(8,1,'e0bb390725ba9d1fd6e7133c22371160ee6a81a65342239316769c7024985e97',0);
INSERT INTO "dealer_seats" VALUES(8,2,NULL,0);
INSERT INTO "dealer_seats" VALUES(9,1,'e0bb390725ba9d1fd6e7133c22371160ee6a81a65342239316769c7024985e97',1);
INSERT INTO "dealer_seats" VALUES(9,2,NULL,0);
CREATE TABLE dealer_version (
	version INTEGER NOT NULL
);
INSERT INTO "dealer_version" VALUES(1);
CREATE INDEX dealer_histories ON dealer_seats (history, place);
COMMIT;

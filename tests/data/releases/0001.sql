BEGIN TRANSACTION;
CREATE TABLE accounts (
	id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	player_id INTEGER, 
	currency TEXT NOT NULL, 
	mode TEXT NOT NULL, 
	balance_minor BIGINT, 
	CONSTRAINT pk_accounts PRIMARY KEY (id), 
	CONSTRAINT ck_accounts_never_overdrawn CHECK (balance_minor >= 0), 
	CONSTRAINT uq_accounts_player_id UNIQUE (player_id, kind, currency, mode), 
	CONSTRAINT fk_accounts_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "accounts" VALUES(1,'cashier',NULL,'FUN','production',NULL);
INSERT INTO "accounts" VALUES(2,'tables',NULL,'FUN','production',NULL);
INSERT INTO "accounts" VALUES(3,'wallet',1,'FUN','production',101500);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE answers (
	player_id INTEGER NOT NULL, 
	idempotency_key TEXT NOT NULL, 
	request_sha256 BLOB NOT NULL, 
	answer_zlib BLOB NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_answers PRIMARY KEY (player_id, idempotency_key), 
	CONSTRAINT fk_answers_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "answers" VALUES(1,'deposit-1',X'85CDB61C1958B2BB78CFCE561C9B1AABB4AEEC87117D08DF132964808A6A5F80',X'789C0DCBB10EC2201000D07FB999012850E80738BA3919D31CC75D6222605A9A688CFFAE6F7F1FA063DBB8D11B16385DCEA020E3031B312C467BADB582FEE4B66EFD686587E57A53D0F83556EAB5DE47E536FED3C7694A818B0DC6A117129139CF2494112D251B2776D619C34C86BCB591836841647225E4A4E1FB03B88D2A9D','2026-12-25 10:29:24.971487');
CREATE TABLE players (
	id INTEGER NOT NULL, 
	next_server_seed BLOB NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES(1,X'FFF88AB4857AB207D8988CE1FB4BCFCED39D61DA0E22C88EE9D96472684ADC09','2026-12-25 10:29:24.947701');
CREATE TABLE rounds (
	id TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	game_id TEXT NOT NULL, 
	rule_version TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	mode TEXT NOT NULL, 
	shoe_id INTEGER NOT NULL, 
	rounds_before INTEGER NOT NULL, 
	cards_before INTEGER NOT NULL, 
	engine_version INTEGER NOT NULL, 
	bets JSON NOT NULL, 
	actions JSON NOT NULL, 
	cards_dealt INTEGER NOT NULL, 
	"view" TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	acted_at DATETIME NOT NULL, 
	finished_at DATETIME, 
	CONSTRAINT pk_rounds PRIMARY KEY (id), 
	CONSTRAINT uq_rounds_shoe_id UNIQUE (shoe_id, rounds_before), 
	CONSTRAINT fk_rounds_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_rounds_rule_version FOREIGN KEY(rule_version) REFERENCES rule_versions (version), 
	CONSTRAINT fk_rounds_shoe_id FOREIGN KEY(shoe_id) REFERENCES shoes (id)
);
INSERT INTO "rounds" VALUES('01a2acbf8f7b3f3c286b31a036831939',1,'quantum','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','FUN','production',1,0,0,1,'[{"bet": "main", "amount": 500, "seat": 1}, {"bet": "21+3", "amount": 100, "seat": 1}, {"bet": "main", "amount": 100, "seat": 3}]','["stand", "stand"]',8,'{"phase":"finished","finished":true,"legal":[],"offers":[],"reveal":[{"card":"4c","times":"3"},{"card":"Jc","times":"2.5"},{"card":"7d","times":"2.5"},{"card":"5s","times":"3"},{"card":"8h","times":"2.5"}],"dealer":{"cards":["2d","3d","2d","Ac"],"total":18,"soft":true},"hands":[{"seat":1,"hand":0,"cards":["3h","Qs"],"total":13,"soft":false,"multiplier":null,"stake":500,"ending":"stood","in_play":false},{"seat":3,"hand":0,"cards":["9c","Qc"],"total":19,"soft":false,"multiplier":null,"stake":100,"ending":"stood","in_play":false}],"bets":[{"bet":"main","amount":500,"seat":1},{"bet":"21+3","amount":100,"seat":1},{"bet":"main","amount":100,"seat":3}],"staked":700,"returned":200,"net":{"1/21+3":-100,"1/main":-500,"3/main":100},"events":[{"seat":1,"bet":"main","amount":500,"hand":null,"type":"staked"},{"seat":1,"bet":"21+3","amount":100,"hand":null,"type":"staked"},{"seat":3,"bet":"main","amount":100,"hand":null,"type":"staked"},{"name":null,"cards":[{"card":"4c","times":"3"},{"card":"Jc","times":"2.5"},{"card":"7d","times":"2.5"},{"card":"5s","times":"3"},{"card":"8h","times":"2.5"}],"type":"multipliers-revealed"},{"seat":1,"hand":0,"card":"3h","count":{"total":3,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"9c","count":{"total":9,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"2d","count":{"total":2,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"Qs","count":{"total":13,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"Qc","count":{"total":19,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"seat":1,"bet":"21+3","hand":null,"stake":100,"returned":0,"reason":"no-line","why":"No winning line","line":null,"multiplier":null,"type":"settled"},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"hand":0,"ending":"stood","type":"hand-ended"},{"seat":3,"hand":0,"type":"decision-asked"},{"seat":3,"hand":0,"ending":"stood","type":"hand-ended"},{"card":"3d","count":{"total":5,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"hole-card-shown"},{"card":"2d","count":{"total":7,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"card":"Ac","count":{"total":18,"soft":true,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"ending":"stood","type":"dealer-ended"},{"seat":1,"bet":"main","hand":0,"stake":500,"returned":0,"reason":"lower","why":"13 loses to 18","line":null,"multiplier":null,"type":"settled"},{"seat":3,"bet":"main","hand":0,"stake":100,"returned":200,"reason":"higher","why":"19 beats 18","line":null,"multiplier":null,"type":"settled"}]}','2026-12-25 10:29:24.990013','2026-12-25 10:29:25.022901','2026-12-25 10:29:25.022909');
INSERT INTO "rounds" VALUES('01a2acbf8fad26662ade6b88e3d64b07',1,'quantum','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','FUN','production',2,0,0,1,'[{"bet": "main", "amount": 500, "seat": 1}, {"bet": "21+3", "amount": 100, "seat": 1}, {"bet": "main", "amount": 100, "seat": 3}]','["hit"]',7,'{"phase":"playing","finished":false,"legal":["hit","stand"],"offers":[],"reveal":[{"card":"Kc","times":"2.5"},{"card":"7c","times":"2.5"},{"card":"5s","times":"2.5"}],"dealer":{"cards":["7d"],"total":7,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["8h","2h","6s"],"total":16,"soft":false,"multiplier":null,"stake":500,"ending":null,"in_play":true},{"seat":3,"hand":0,"cards":["Ac","Jh"],"total":21,"soft":true,"multiplier":null,"stake":100,"ending":"blackjack","in_play":false}],"bets":[{"bet":"main","amount":500,"seat":1},{"bet":"21+3","amount":100,"seat":1},{"bet":"main","amount":100,"seat":3}],"staked":700,"returned":250,"net":{"1/21+3":-100,"3/main":150},"events":[{"seat":1,"bet":"main","amount":500,"hand":null,"type":"staked"},{"seat":1,"bet":"21+3","amount":100,"hand":null,"type":"staked"},{"seat":3,"bet":"main","amount":100,"hand":null,"type":"staked"},{"name":null,"cards":[{"card":"Kc","times":"2.5"},{"card":"7c","times":"2.5"},{"card":"5s","times":"2.5"}],"type":"multipliers-revealed"},{"seat":1,"hand":0,"card":"8h","count":{"total":8,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"Ac","count":{"total":11,"soft":true,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"7d","count":{"total":7,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"2h","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"Jh","count":{"total":21,"soft":true,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"ending":"blackjack","type":"hand-ended"},{"type":"hole-card-dealt"},{"seat":1,"bet":"21+3","hand":null,"stake":100,"returned":0,"reason":"no-line","why":"No winning line","line":null,"multiplier":null,"type":"settled"},{"seat":3,"bet":"main","hand":0,"stake":100,"returned":250,"reason":"blackjack","why":"Blackjack","line":null,"multiplier":null,"type":"settled"},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"hand":0,"card":"6s","count":{"total":16,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":1,"hand":0,"type":"decision-asked"}]}','2026-12-25 10:29:25.038987','2026-12-25 10:29:25.053146',NULL);
INSERT INTO "rounds" VALUES('01a2acbf8fc8fdfd5117724f1e55d88d',1,'break-the-house','f555fb51ef338da2c899b5e1f74ae80ebea4fee6b1af8f275640374e43745285','FUN','production',3,0,0,1,'[{"bet": "main", "amount": 500, "seat": 1}, {"bet": "break-the-house", "amount": 100, "seat": 1}, {"bet": "main", "amount": 100, "seat": 3}]','["stand", "stand"]',6,'{"phase":"finished","finished":true,"legal":[],"offers":[],"reveal":[],"dealer":{"cards":["Qh","Jh"],"total":20,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["3s","8s"],"total":11,"soft":false,"multiplier":null,"stake":500,"ending":"stood","in_play":false},{"seat":3,"hand":0,"cards":["2h","2h"],"total":4,"soft":false,"multiplier":null,"stake":100,"ending":"stood","in_play":false}],"bets":[{"bet":"main","amount":500,"seat":1},{"bet":"break-the-house","amount":100,"seat":1},{"bet":"main","amount":100,"seat":3}],"staked":700,"returned":0,"net":{"1/break-the-house":-100,"1/main":-500,"3/main":-100},"events":[{"seat":1,"bet":"main","amount":500,"hand":null,"type":"staked"},{"seat":1,"bet":"break-the-house","amount":100,"hand":null,"type":"staked"},{"seat":3,"bet":"main","amount":100,"hand":null,"type":"staked"},{"seat":1,"hand":0,"card":"3s","count":{"total":3,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"2h","count":{"total":2,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"Qh","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"8s","count":{"total":11,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"2h","count":{"total":4,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"type":"peeked"},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"hand":0,"ending":"stood","type":"hand-ended"},{"seat":3,"hand":0,"type":"decision-asked"},{"seat":3,"hand":0,"ending":"stood","type":"hand-ended"},{"card":"Jh","count":{"total":20,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"hole-card-shown"},{"ending":"stood","type":"dealer-ended"},{"seat":1,"bet":"break-the-house","hand":null,"stake":100,"returned":0,"reason":"no-line","why":"Dealer stands on 20","line":null,"multiplier":null,"type":"settled"},{"seat":1,"bet":"main","hand":0,"stake":500,"returned":0,"reason":"lower","why":"11 loses to 20","line":null,"multiplier":null,"type":"settled"},{"seat":3,"bet":"main","hand":0,"stake":100,"returned":0,"reason":"lower","why":"4 loses to 20","line":null,"multiplier":null,"type":"settled"}]}','2026-12-25 10:29:25.065752','2026-12-25 10:29:25.093313','2026-12-25 10:29:25.093323');
INSERT INTO "rounds" VALUES('01a2acbf8ff0f012237c8047af19b803',1,'break-the-house','f555fb51ef338da2c899b5e1f74ae80ebea4fee6b1af8f275640374e43745285','FUN','production',3,1,6,1,'[{"bet": "main", "amount": 500, "seat": 1}, {"bet": "break-the-house", "amount": 100, "seat": 1}, {"bet": "main", "amount": 100, "seat": 3}]','["hit"]',7,'{"phase":"finished","finished":true,"legal":[],"offers":[],"reveal":[],"dealer":{"cards":["Kd","8c"],"total":18,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["Ah","Th"],"total":21,"soft":true,"multiplier":null,"stake":500,"ending":"blackjack","in_play":false},{"seat":3,"hand":0,"cards":["Jh","Qc","Ad"],"total":21,"soft":false,"multiplier":null,"stake":100,"ending":"stood","in_play":false}],"bets":[{"bet":"main","amount":500,"seat":1},{"bet":"break-the-house","amount":100,"seat":1},{"bet":"main","amount":100,"seat":3}],"staked":700,"returned":1450,"net":{"1/break-the-house":-100,"1/main":750,"3/main":100},"events":[{"seat":1,"bet":"main","amount":500,"hand":null,"type":"staked"},{"seat":1,"bet":"break-the-house","amount":100,"hand":null,"type":"staked"},{"seat":3,"bet":"main","amount":100,"hand":null,"type":"staked"},{"seat":1,"hand":0,"card":"Ah","count":{"total":11,"soft":true,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"Jh","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"Kd","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"Th","count":{"total":21,"soft":true,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":1,"hand":0,"ending":"blackjack","type":"hand-ended"},{"seat":3,"hand":0,"card":"Qc","count":{"total":20,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"type":"peeked"},{"seat":1,"bet":"main","hand":0,"stake":500,"returned":1250,"reason":"blackjack","why":"Blackjack","line":null,"multiplier":null,"type":"settled"},{"seat":3,"hand":0,"type":"decision-asked"},{"seat":3,"hand":0,"card":"Ad","count":{"total":21,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"ending":"stood","type":"hand-ended"},{"card":"8c","count":{"total":18,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"hole-card-shown"},{"ending":"stood","type":"dealer-ended"},{"seat":1,"bet":"break-the-house","hand":null,"stake":100,"returned":0,"reason":"no-line","why":"Dealer stands on 18","line":null,"multiplier":null,"type":"settled"},{"seat":3,"bet":"main","hand":0,"stake":100,"returned":200,"reason":"higher","why":"21 beats 18","line":null,"multiplier":null,"type":"settled"}]}','2026-12-25 10:29:25.105348','2026-12-25 10:29:25.117812','2026-12-25 10:29:25.117822');
INSERT INTO "rounds" VALUES('01a2acbf900af1a869ad5b23054dcd9d',1,'break-the-house','f555fb51ef338da2c899b5e1f74ae80ebea4fee6b1af8f275640374e43745285','FUN','production',3,2,13,1,'[{"bet": "main", "amount": 500, "seat": 1}, {"bet": "break-the-house", "amount": 100, "seat": 1}, {"bet": "main", "amount": 100, "seat": 3}]','["hit"]',7,'{"phase":"playing","finished":false,"legal":["hit","stand","double"],"offers":[],"reveal":[],"dealer":{"cards":["Kd"],"total":10,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["7d","Ts","5c"],"total":22,"soft":false,"multiplier":null,"stake":500,"ending":"bust","in_play":false},{"seat":3,"hand":0,"cards":["Kd","7s"],"total":17,"soft":false,"multiplier":null,"stake":100,"ending":null,"in_play":true}],"bets":[{"bet":"main","amount":500,"seat":1},{"bet":"break-the-house","amount":100,"seat":1},{"bet":"main","amount":100,"seat":3}],"staked":700,"returned":0,"net":{"1/main":-500},"events":[{"seat":1,"bet":"main","amount":500,"hand":null,"type":"staked"},{"seat":1,"bet":"break-the-house","amount":100,"hand":null,"type":"staked"},{"seat":3,"bet":"main","amount":100,"hand":null,"type":"staked"},{"seat":1,"hand":0,"card":"7d","count":{"total":7,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"Kd","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"Kd","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"Ts","count":{"total":17,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"7s","count":{"total":17,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"type":"peeked"},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"hand":0,"card":"5c","count":{"total":22,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":1,"hand":0,"ending":"bust","type":"hand-ended"},{"seat":1,"bet":"main","hand":0,"stake":500,"returned":0,"reason":"bust","why":"Bust with 22","line":null,"multiplier":null,"type":"settled"},{"seat":3,"hand":0,"type":"decision-asked"}]}','2026-12-25 10:29:25.131048','2026-12-25 10:29:25.143654',NULL);
INSERT INTO "rounds" VALUES('01a2acbf9023a5ce9b34cf0a41d3e97e',1,'bust-bonus','253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f','FUN','production',4,0,0,1,'[{"bet": "main", "amount": 500, "seat": 1}, {"bet": "main", "amount": 100, "seat": 3}]','["stand", "no-more-bets"]',8,'{"phase":"finished","finished":true,"legal":[],"offers":[],"reveal":[],"dealer":{"cards":["2c","9d","Ac","7d"],"total":19,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["9h","8s"],"total":17,"soft":false,"multiplier":null,"stake":500,"ending":"stood","in_play":false},{"seat":3,"hand":0,"cards":["Kh","As"],"total":21,"soft":true,"multiplier":null,"stake":100,"ending":"blackjack","in_play":false}],"bets":[{"bet":"main","amount":500,"seat":1},{"bet":"main","amount":100,"seat":3}],"staked":600,"returned":250,"net":{"1/main":-500,"3/main":150},"events":[{"seat":1,"bet":"main","amount":500,"hand":null,"type":"staked"},{"seat":3,"bet":"main","amount":100,"hand":null,"type":"staked"},{"seat":1,"hand":0,"card":"9h","count":{"total":9,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"Kh","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"2c","count":{"total":2,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"8s","count":{"total":17,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"As","count":{"total":21,"soft":true,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"ending":"blackjack","type":"hand-ended"},{"type":"hole-card-dealt"},{"seat":3,"bet":"main","hand":0,"stake":100,"returned":250,"reason":"blackjack","why":"Blackjack","line":null,"multiplier":null,"type":"settled"},{"seat":3,"type":"cards-gathered"},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"hand":0,"ending":"stood","type":"hand-ended"},{"call":"Any Bust Bonus bets?","type":"last-call"},{"card":"9d","count":{"total":11,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"hole-card-shown"},{"card":"Ac","count":{"total":12,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"card":"7d","count":{"total":19,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"ending":"stood","type":"dealer-ended"},{"seat":1,"bet":"main","hand":0,"stake":500,"returned":0,"reason":"lower","why":"17 loses to 19","line":null,"multiplier":null,"type":"settled"}]}','2026-12-25 10:29:25.157386','2026-12-25 10:29:25.183063','2026-12-25 10:29:25.183072');
INSERT INTO "rounds" VALUES('01a2acbf904a0ff5869900bdbc878574',1,'bust-bonus','253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f','FUN','production',4,1,8,1,'[{"bet": "main", "amount": 500, "seat": 1}, {"bet": "main", "amount": 100, "seat": 3}]','["hit"]',7,'{"phase":"playing","finished":false,"legal":["hit","stand","bust-bonus"],"offers":[{"bet":"bust-bonus","seat":1,"max":500},{"bet":"bust-bonus","seat":3,"max":100}],"reveal":[],"dealer":{"cards":["Ts"],"total":10,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["2c","4h","Ad"],"total":17,"soft":true,"multiplier":null,"stake":500,"ending":null,"in_play":true},{"seat":3,"hand":0,"cards":["Th","As"],"total":21,"soft":true,"multiplier":null,"stake":100,"ending":"blackjack","in_play":false}],"bets":[{"bet":"main","amount":500,"seat":1},{"bet":"main","amount":100,"seat":3}],"staked":600,"returned":250,"net":{"3/main":150},"events":[{"seat":1,"bet":"main","amount":500,"hand":null,"type":"staked"},{"seat":3,"bet":"main","amount":100,"hand":null,"type":"staked"},{"seat":1,"hand":0,"card":"2c","count":{"total":2,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"Th","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"Ts","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"4h","count":{"total":6,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"As","count":{"total":21,"soft":true,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"ending":"blackjack","type":"hand-ended"},{"type":"hole-card-dealt"},{"type":"peeked"},{"seat":3,"bet":"main","hand":0,"stake":100,"returned":250,"reason":"blackjack","why":"Blackjack","line":null,"multiplier":null,"type":"settled"},{"seat":3,"type":"cards-gathered"},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"hand":0,"card":"Ad","count":{"total":17,"soft":true,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":1,"hand":0,"type":"decision-asked"}]}','2026-12-25 10:29:25.196343','2026-12-25 10:29:25.209811',NULL);
INSERT INTO "rounds" VALUES('01a2acbf9064a5fd0a562120d5eb8cba',1,'mine','0944ad3fda08b3471838503390acfef148bdfb2f6375e953d0495fac095ae0e2','FUN','production',5,0,0,1,'[{"bet": "main", "amount": 500, "seat": 1}, {"bet": "main", "amount": 100, "seat": 3}]','["stand", "stand"]',6,'{"phase":"finished","finished":true,"legal":[],"offers":[],"reveal":[],"dealer":{"cards":["Tc","Qd"],"total":20,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["2s","3d"],"total":5,"soft":false,"multiplier":null,"stake":500,"ending":"stood","in_play":false},{"seat":3,"hand":0,"cards":["7d","As"],"total":18,"soft":true,"multiplier":null,"stake":100,"ending":"stood","in_play":false}],"bets":[{"bet":"main","amount":500,"seat":1},{"bet":"main","amount":100,"seat":3}],"staked":600,"returned":0,"net":{"1/main":-500,"3/main":-100},"events":[{"seat":1,"bet":"main","amount":500,"hand":null,"type":"staked"},{"seat":3,"bet":"main","amount":100,"hand":null,"type":"staked"},{"seat":1,"hand":0,"card":"2s","count":{"total":2,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"7d","count":{"total":7,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"Tc","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"3d","count":{"total":5,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"As","count":{"total":18,"soft":true,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"type":"peeked"},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"hand":0,"ending":"stood","type":"hand-ended"},{"seat":3,"hand":0,"type":"decision-asked"},{"seat":3,"hand":0,"ending":"stood","type":"hand-ended"},{"card":"Qd","count":{"total":20,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"hole-card-shown"},{"ending":"stood","type":"dealer-ended"},{"seat":1,"bet":"main","hand":0,"stake":500,"returned":0,"reason":"lower","why":"5 loses to 20","line":null,"multiplier":null,"type":"settled"},{"seat":3,"bet":"main","hand":0,"stake":100,"returned":0,"reason":"lower","why":"18 loses to 20","line":null,"multiplier":null,"type":"settled"}]}','2026-12-25 10:29:25.221546','2026-12-25 10:29:25.244389','2026-12-25 10:29:25.244397');
INSERT INTO "rounds" VALUES('01a2acbf9087bb21147329e45b89d0ce',1,'mine','0944ad3fda08b3471838503390acfef148bdfb2f6375e953d0495fac095ae0e2','FUN','production',5,1,6,1,'[{"bet": "main", "amount": 500, "seat": 1}, {"bet": "main", "amount": 100, "seat": 3}]','["hit"]',7,'{"phase":"playing","finished":false,"legal":["hit","stand"],"offers":[],"reveal":[],"dealer":{"cards":["7h"],"total":7,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["5s","2h","Jh"],"total":17,"soft":false,"multiplier":null,"stake":500,"ending":null,"in_play":true},{"seat":3,"hand":0,"cards":["5d","Qs"],"total":15,"soft":false,"multiplier":null,"stake":100,"ending":null,"in_play":false}],"bets":[{"bet":"main","amount":500,"seat":1},{"bet":"main","amount":100,"seat":3}],"staked":600,"returned":0,"net":{},"events":[{"seat":1,"bet":"main","amount":500,"hand":null,"type":"staked"},{"seat":3,"bet":"main","amount":100,"hand":null,"type":"staked"},{"seat":1,"hand":0,"card":"5s","count":{"total":5,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"5d","count":{"total":5,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"7h","count":{"total":7,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"2h","count":{"total":7,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"Qs","count":{"total":15,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"hand":0,"card":"Jh","count":{"total":17,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":1,"hand":0,"type":"decision-asked"}]}','2026-12-25 10:29:25.256006','2026-12-25 10:29:25.267849',NULL);
CREATE TABLE rule_versions (
	version TEXT NOT NULL, 
	game_id TEXT NOT NULL, 
	file_name TEXT NOT NULL, 
	source TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_rule_versions PRIMARY KEY (version)
);
INSERT INTO "rule_versions" VALUES('c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','quantum','quantum.toml','# Multiplier cards are revealed before the deal and multiply a winning hand that holds them. The
# player pays for that with a push when the dealer busts on exactly three cards.
format = 1
name = "Quantum Blackjack Plus"
code = "qbjp"
summary = "Every round reveals multiplier cards. Win with one in your hand for up to ×1000."
felt = "#33257a"
lobby_cards = "7d Qs Ah"

decks = 6  # Not published; six decks give both advertised side-bet returns exactly.
penetration = 0
dealer_hits_soft_17 = false
peek = "never"
double_returned_against_ten = true
double_on = "any"
double_after_split = true
max_split_hands = 2
resplit_aces = false
hit_split_aces = false
surrender = "none"
blackjack_pays = "3:2"
charlie = 10
three_card_bust_pushes = true

# The real game does not publish its weights, so they are ours. `cutcard fit` sets them to a return.
[multipliers]
mix = [
    { times = 2.5, weight = 55 },
    { times = 3, weight = 30 },
    { times = 5, weight = 12 },
    { times = 10, weight = 3 },
]

# Without `times`, each card of a round draws its own multiplier from the mix.
[multipliers.rounds]
three = { cards = 3, weight = 8017 }
five = { cards = 5, weight = 1980 }
power = { cards = 5, weight = 2, times = 200, name = "Quantum Power" }
ultra = { cards = 1, weight = 1, times = 1000, name = "Quantum Ultra" }

[side_bets.players-pair]
name = "Player''s Pair"
label = "Pair"
switch = "Pair bets"
looks_at = "seat"
limits = { min = 100, max = 10_000 }
lines = [
    { name = "Perfect Pair", pays = "25:1", when = { same_rank = true, same_suit = true } },
    { name = "Coloured Pair", pays = "12:1", when = { same_rank = true, same_colour = true } },
    { name = "Red/Black Pair", pays = "6:1", when = { same_rank = true } },
]

[side_bets.dealers-pair]
name = "Dealer''s Pair"
switch = "Pair bets"
per = "round"
looks_at = "dealer-first-two"
limits = { min = 100, max = 10_000 }
lines = [
    { name = "Perfect Pair", pays = "25:1", when = { same_rank = true, same_suit = true } },
    { name = "Coloured Pair", pays = "12:1", when = { same_rank = true, same_colour = true } },
    { name = "Red/Black Pair", pays = "6:1", when = { same_rank = true } },
]

[side_bets."21+3"]
name = "21+3"
switch = "21+3"
looks_at = "seat-and-upcard"
limits = { min = 100, max = 10_000 }
lines = [
    { name = "Suited Three of a Kind", pays = "100:1", when = { same_rank = true, same_suit = true } },
    { name = "Straight Flush", pays = "40:1", when = { straight = true, same_suit = true } },
    { name = "Three of a Kind", pays = "30:1", when = { same_rank = true } },
    { name = "Straight", pays = "10:1", when = { straight = true } },
    { name = "Flush", pays = "5:1", when = { same_suit = true } },
]

# Amounts are in minor units: 100 is 1.00.
[limits]
main = { min = 100, max = 50_000 }
table_max = 300_000
chips = [100, 500, 2_500, 10_000, 50_000]
','2026-12-25 10:29:24.834498');
INSERT INTO "rule_versions" VALUES('f555fb51ef338da2c899b5e1f74ae80ebea4fee6b1af8f275640374e43745285','break-the-house','break-the-house.toml','# A side bet, placed before the deal, that the dealer will bust: the pay tables for 6 or 8 decks.
format = 1
name = "Break The House"
summary = "Bet before the deal that the dealer will bust, with extra for 789, 888 and one suit."
felt = "#7a1c2b"
lobby_cards = "8h 8h 8h"

# The bet leaves the base game to the house; this one is our choice.
decks = 6
penetration = 0.75
dealer_hits_soft_17 = true
peek = "ace-and-ten"
double_returned_against_ten = false
double_on = "any"
double_after_split = true
max_split_hands = 4
resplit_aces = false
hit_split_aces = false
surrender = "none"
blackjack_pays = "3:2"
charlie = 0
three_card_bust_pushes = false

[side_bets.break-the-house]
name = "Break The House"
looks_at = "dealer-hand"
limits = { min = 100, max = 10_000 }
paytable = "1"

[side_bets.break-the-house.paytables]
1 = { decks = [6, 8] }
2 = { decks = [6, 8] }
3 = { decks = [6, 8] }
4 = { decks = [6, 8] }

# Only the best line pays. 888 and 789 make 24, so they are always the dealer''s whole hand.
[[side_bets.break-the-house.lines]]
name = "Suited 888"
when = { cards = "8 8 8", same_suit = true }
pays = { 1 = "250:1", 2 = "200:1", 3 = "250:1", 4 = "100:1" }

[[side_bets.break-the-house.lines]]
name = "Suited 789"
when = { cards = "7 8 9", same_suit = true }
pays = { 1 = "50:1", 2 = "40:1", 3 = "40:1", 4 = "30:1" }

[[side_bets.break-the-house.lines]]
name = "Unsuited 888"
when = { cards = "8 8 8" }
pays = { 1 = "30:1", 2 = "30:1", 3 = "20:1", 4 = "15:1" }

[[side_bets.break-the-house.lines]]
name = "Unsuited 789"
when = { cards = "7 8 9" }
pays = { 1 = "10:1", 2 = "10:1", 3 = "10:1", 4 = "7:1" }

[[side_bets.break-the-house.lines]]
name = "Any suited bust"
when = { bust = true, same_suit = true }
pays = { 1 = "6:1", 2 = "5:1", 3 = "4:1", 4 = "4:1" }

[[side_bets.break-the-house.lines]]
name = "Any bust"
when = { bust = true }
pays = { 1 = "2:1", 2 = "2:1", 3 = "2:1", 4 = "2:1" }

# Amounts are in minor units: 100 is 1.00.
[limits]
main = { min = 100, max = 50_000 }
table_max = 300_000
chips = [100, 500, 2_500, 10_000, 50_000]
','2026-12-25 10:29:24.834879');
INSERT INTO "rule_versions" VALUES('c8058109c04d0b5f7a2adb2340542b3e15faa90b38873a8f0af4d02419dc3982','break-the-house-2d','break-the-house-2d.toml','# A side bet, placed before the deal, that the dealer will bust: the pay tables for two decks,
# which cannot deal a suited 888.
format = 1
name = "Break The House Double Deck"
summary = "The bet on a dealer bust, dealt from two decks with pay tables to match."
felt = "#7a3a17"
lobby_cards = "7c 8c 9c"

# The bet leaves the base game to the house; this one is our choice.
decks = 2
penetration = 0.6
dealer_hits_soft_17 = true
peek = "ace-and-ten"
double_returned_against_ten = false
double_on = "any"
double_after_split = true
max_split_hands = 4
resplit_aces = false
hit_split_aces = false
surrender = "none"
blackjack_pays = "3:2"
charlie = 0
three_card_bust_pushes = false

[side_bets.break-the-house]
name = "Break The House"
looks_at = "dealer-hand"
limits = { min = 100, max = 10_000 }
paytable = "1"

[side_bets.break-the-house.paytables]
1 = { decks = [2] }
2 = { decks = [2] }
3 = { decks = [2] }

# Only the best line pays. 888 and 789 make 24, so they are always the dealer''s whole hand.
[[side_bets.break-the-house.lines]]
name = "Suited 789"
when = { cards = "7 8 9", same_suit = true }
pays = { 1 = "40:1", 2 = "50:1", 3 = "40:1" }

[[side_bets.break-the-house.lines]]
name = "Unsuited 888"
when = { cards = "8 8 8" }
pays = { 1 = "20:1", 2 = "30:1", 3 = "20:1" }

[[side_bets.break-the-house.lines]]
name = "Unsuited 789"
when = { cards = "7 8 9" }
pays = { 1 = "10:1", 2 = "10:1", 3 = "10:1" }

[[side_bets.break-the-house.lines]]
name = "Any suited bust"
when = { bust = true, same_suit = true }
pays = { 1 = "7:1", 2 = "5:1", 3 = "4:1" }

[[side_bets.break-the-house.lines]]
name = "Any bust"
when = { bust = true }
pays = { 1 = "2:1", 2 = "2:1", 3 = "2:1" }

# Amounts are in minor units: 100 is 1.00.
[limits]
main = { min = 100, max = 50_000 }
table_max = 300_000
chips = [100, 500, 2_500, 10_000, 50_000]
','2026-12-25 10:29:24.835089');
INSERT INTO "rule_versions" VALUES('253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f','bust-bonus','bust-bonus.toml','# A side bet that the dealer will bust, placed after the deal with every card in sight.
format = 1
name = "Bust Bonus"
summary = "See the cards first, then bet that the dealer will bust. The up-card sets the odds."
felt = "#0f5670"
lobby_cards = "6s Kd Js"

# The bet leaves the base game to the house; this one is our choice.
decks = 6
penetration = 0.75
dealer_hits_soft_17 = true
peek = "ace-and-ten"
double_returned_against_ten = false
double_on = "any"
double_after_split = true
max_split_hands = 4
resplit_aces = false
hit_split_aces = false
surrender = "none"
blackjack_pays = "3:2"
charlie = 0
three_card_bust_pushes = false

[side_bets.bust-bonus]
name = "Bust Bonus"
looks_at = "dealer-hand"
after_deal = { max_times_main_bet = 1, last_call = "Any Bust Bonus bets?" }
pushes_if_seat_busts_with = 30
limits = { min = 100, max = 50_000 }

# The published rules leave the odds to the posted paytable; this is the one commonly posted.
lines = [
    { name = "Suited 888", pays = "75:1", when = { upcard = "8", cards = "8 8 8", same_suit = true } },
    { name = "Unsuited 888", pays = "25:1", when = { upcard = "8", cards = "8 8 8" } },
    { name = "Ace up, suited bust", pays = "50:1", when = { upcard = "A", bust = true, same_suit = true } },
    { name = "Ace up, bust", pays = "3:1", when = { upcard = "A", bust = true } },
    { name = "2 up, suited bust", pays = "25:1", when = { upcard = "2", bust = true, same_suit = true } },
    { name = "2 up, bust", pays = "1:1", when = { upcard = "2", bust = true } },
    { name = "3 up, suited bust", pays = "15:1", when = { upcard = "3", bust = true, same_suit = true } },
    { name = "3 up, bust", pays = "1:1", when = { upcard = "3", bust = true } },
    { name = "4 up, suited bust", pays = "10:1", when = { upcard = "4", bust = true, same_suit = true } },
    { name = "4 up, bust", pays = "1:1", when = { upcard = "4", bust = true } },
    { name = "5 up, suited bust", pays = "5:1", when = { upcard = "5", bust = true, same_suit = true } },
    { name = "5 up, bust", pays = "1:1", when = { upcard = "5", bust = true } },
    { name = "6 up, suited bust", pays = "3:1", when = { upcard = "6", bust = true, same_suit = true } },
    { name = "6 up, bust", pays = "1:1", when = { upcard = "6", bust = true } },
    { name = "7 up, suited bust", pays = "15:1", when = { upcard = "7", bust = true, same_suit = true } },
    { name = "7 up, bust", pays = "2:1", when = { upcard = "7", bust = true } },
    { name = "8 up, suited bust", pays = "10:1", when = { upcard = "8", bust = true, same_suit = true } },
    { name = "8 up, bust", pays = "2:1", when = { upcard = "8", bust = true } },
    { name = "9 up, suited bust", pays = "20:1", when = { upcard = "9", bust = true, same_suit = true } },
    { name = "9 up, bust", pays = "2:1", when = { upcard = "9", bust = true } },
    { name = "Ten up, suited bust", pays = "20:1", when = { upcard = "T J Q K", bust = true, same_suit = true } },
    { name = "Ten up, bust", pays = "2:1", when = { upcard = "T J Q K", bust = true } },
]

# Amounts are in minor units: 100 is 1.00.
[limits]
main = { min = 100, max = 50_000 }
table_max = 300_000
chips = [100, 500, 2_500, 10_000, 50_000]
','2026-12-25 10:29:24.835230');
INSERT INTO "rule_versions" VALUES('029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','classic','classic.toml','# Six-deck blackjack as most American casinos deal it. Every table key is here with its default
# value, so this is the file to copy when you start a game of your own.
format = 1
name = "Classic Blackjack"
summary = "Six decks, 3 to 2, and a dealer who stands on every 17. No side bets."
felt = "#14653f"
lobby_cards = "As Kh"

decks = 6                            # 1 to 8
penetration = 0.75                   # The share dealt before the shuffle; 0 shuffles every round.
dealer_hits_soft_17 = false
peek = "ace-and-ten"                 # "never", "ace" or "ace-and-ten"
double_returned_against_ten = false  # Matters only if the dealer does not peek under a ten.
double_on = "any"                    # "any", or the hard totals "9-11" or "10-11"
double_after_split = true
max_split_hands = 4                  # 1 to 4; 2 means no resplit.
resplit_aces = false
hit_split_aces = false               # Also lets them double, if double_after_split.
surrender = "none"                   # "none" or "late"
blackjack_pays = "3:2"
charlie = 0                          # This many cards without a bust win; 0 for no Charlie.
three_card_bust_pushes = false

# Amounts are in minor units: 100 is 1.00.
[limits]
main = { min = 100, max = 50_000 }
table_max = 300_000
chips = [100, 500, 2_500, 10_000, 50_000]
','2026-12-25 10:29:24.835357');
INSERT INTO "rule_versions" VALUES('0944ad3fda08b3471838503390acfef148bdfb2f6375e953d0495fac095ae0e2','mine','mine.toml','decks = 1
surrender = "late"
','2026-12-25 10:29:24.892438');
CREATE TABLE shoes (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	game_id TEXT NOT NULL, 
	rule_version TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	mode TEXT NOT NULL, 
	server_seed BLOB NOT NULL, 
	client_seed TEXT NOT NULL, 
	shuffle_version INTEGER NOT NULL, 
	cards_dealt INTEGER NOT NULL, 
	rounds_dealt INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	retired_at DATETIME, 
	CONSTRAINT pk_shoes PRIMARY KEY (id), 
	CONSTRAINT fk_shoes_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_shoes_rule_version FOREIGN KEY(rule_version) REFERENCES rule_versions (version)
);
INSERT INTO "shoes" VALUES(1,1,'quantum','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','FUN','production',X'FE072D7E78010F6DC97D8C74E7FE2E2C85940736E6AA933F201207ACDBBAA1B2','first',1,8,1,'2026-12-25 10:29:24.984566','2026-12-25 10:29:25.024233');
INSERT INTO "shoes" VALUES(2,1,'quantum','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','FUN','production',X'F1E5C4275B42918E2D370F89F3B4425752F7E9683B0DFD979B61AB60C35C8DE3','second',1,0,0,'2026-12-25 10:29:25.035846',NULL);
INSERT INTO "shoes" VALUES(3,1,'break-the-house','f555fb51ef338da2c899b5e1f74ae80ebea4fee6b1af8f275640374e43745285','FUN','production',X'B22977C238A525FFAD8EAEFC17B118F383B94D01ED2AC95A65983E33BB591139','first',1,13,2,'2026-12-25 10:29:25.063145',NULL);
INSERT INTO "shoes" VALUES(4,1,'bust-bonus','253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f','FUN','production',X'F3B6C95C2223681060471C2AD307C859D517F2F255753D06D7FB92FF538A4F38','first',1,8,1,'2026-12-25 10:29:25.154180',NULL);
INSERT INTO "shoes" VALUES(5,1,'mine','0944ad3fda08b3471838503390acfef148bdfb2f6375e953d0495fac095ae0e2','FUN','production',X'3F029ECB26A6A4E558B90A64A7D77208BE105209B3C3E219F84D3E9AE24225A4','first',1,6,1,'2026-12-25 10:29:25.219697',NULL);
CREATE TABLE tokens (
	sha256 BLOB NOT NULL, 
	player_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_tokens PRIMARY KEY (sha256), 
	CONSTRAINT fk_tokens_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "tokens" VALUES(X'A4821FF7A7295FEB202545F69CABB9BAF1C34ED9FCEB4BD866185A2DA2C04C54',1,'2026-12-25 10:29:24.949152');
CREATE TABLE transfers (
	id INTEGER NOT NULL, 
	kind TEXT NOT NULL, 
	debit_account_id INTEGER NOT NULL, 
	credit_account_id INTEGER NOT NULL, 
	amount_minor BIGINT NOT NULL, 
	round_id TEXT, 
	event_index INTEGER, 
	bet TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_transfers PRIMARY KEY (id), 
	CONSTRAINT ck_transfers_positive CHECK (amount_minor > 0), 
	CONSTRAINT ck_transfers_two_accounts CHECK (debit_account_id <> credit_account_id), 
	CONSTRAINT uq_transfers_round_id UNIQUE (round_id, event_index), 
	CONSTRAINT fk_transfers_debit_account_id FOREIGN KEY(debit_account_id) REFERENCES accounts (id), 
	CONSTRAINT fk_transfers_credit_account_id FOREIGN KEY(credit_account_id) REFERENCES accounts (id), 
	CONSTRAINT fk_transfers_round_id FOREIGN KEY(round_id) REFERENCES rounds (id)
);
INSERT INTO "transfers" VALUES(1,'deposit',1,3,100000,NULL,NULL,NULL,'2026-12-25 10:29:24.954428');
INSERT INTO "transfers" VALUES(2,'deposit',1,3,5000,NULL,NULL,NULL,'2026-12-25 10:29:24.968156');
INSERT INTO "transfers" VALUES(3,'stake',3,2,500,'01a2acbf8f7b3f3c286b31a036831939',0,'main','2026-12-25 10:29:24.991500');
INSERT INTO "transfers" VALUES(4,'stake',3,2,100,'01a2acbf8f7b3f3c286b31a036831939',1,'21+3','2026-12-25 10:29:24.991505');
INSERT INTO "transfers" VALUES(5,'stake',3,2,100,'01a2acbf8f7b3f3c286b31a036831939',2,'main','2026-12-25 10:29:24.991506');
INSERT INTO "transfers" VALUES(6,'return',2,3,200,'01a2acbf8f7b3f3c286b31a036831939',20,'main','2026-12-25 10:29:25.023787');
INSERT INTO "transfers" VALUES(7,'stake',3,2,500,'01a2acbf8fad26662ade6b88e3d64b07',0,'main','2026-12-25 10:29:25.039875');
INSERT INTO "transfers" VALUES(8,'stake',3,2,100,'01a2acbf8fad26662ade6b88e3d64b07',1,'21+3','2026-12-25 10:29:25.039878');
INSERT INTO "transfers" VALUES(9,'stake',3,2,100,'01a2acbf8fad26662ade6b88e3d64b07',2,'main','2026-12-25 10:29:25.039879');
INSERT INTO "transfers" VALUES(10,'return',2,3,250,'01a2acbf8fad26662ade6b88e3d64b07',12,'main','2026-12-25 10:29:25.039879');
INSERT INTO "transfers" VALUES(11,'stake',3,2,500,'01a2acbf8fc8fdfd5117724f1e55d88d',0,'main','2026-12-25 10:29:25.066409');
INSERT INTO "transfers" VALUES(12,'stake',3,2,100,'01a2acbf8fc8fdfd5117724f1e55d88d',1,'break-the-house','2026-12-25 10:29:25.066412');
INSERT INTO "transfers" VALUES(13,'stake',3,2,100,'01a2acbf8fc8fdfd5117724f1e55d88d',2,'main','2026-12-25 10:29:25.066413');
INSERT INTO "transfers" VALUES(14,'stake',3,2,500,'01a2acbf8ff0f012237c8047af19b803',0,'main','2026-12-25 10:29:25.106183');
INSERT INTO "transfers" VALUES(15,'stake',3,2,100,'01a2acbf8ff0f012237c8047af19b803',1,'break-the-house','2026-12-25 10:29:25.106187');
INSERT INTO "transfers" VALUES(16,'stake',3,2,100,'01a2acbf8ff0f012237c8047af19b803',2,'main','2026-12-25 10:29:25.106187');
INSERT INTO "transfers" VALUES(17,'return',2,3,1250,'01a2acbf8ff0f012237c8047af19b803',11,'main','2026-12-25 10:29:25.106188');
INSERT INTO "transfers" VALUES(18,'return',2,3,200,'01a2acbf8ff0f012237c8047af19b803',18,'main','2026-12-25 10:29:25.118665');
INSERT INTO "transfers" VALUES(19,'stake',3,2,500,'01a2acbf900af1a869ad5b23054dcd9d',0,'main','2026-12-25 10:29:25.131771');
INSERT INTO "transfers" VALUES(20,'stake',3,2,100,'01a2acbf900af1a869ad5b23054dcd9d',1,'break-the-house','2026-12-25 10:29:25.131775');
INSERT INTO "transfers" VALUES(21,'stake',3,2,100,'01a2acbf900af1a869ad5b23054dcd9d',2,'main','2026-12-25 10:29:25.131776');
INSERT INTO "transfers" VALUES(22,'stake',3,2,500,'01a2acbf9023a5ce9b34cf0a41d3e97e',0,'main','2026-12-25 10:29:25.158180');
INSERT INTO "transfers" VALUES(23,'stake',3,2,100,'01a2acbf9023a5ce9b34cf0a41d3e97e',1,'main','2026-12-25 10:29:25.158182');
INSERT INTO "transfers" VALUES(24,'return',2,3,250,'01a2acbf9023a5ce9b34cf0a41d3e97e',9,'main','2026-12-25 10:29:25.158183');
INSERT INTO "transfers" VALUES(25,'stake',3,2,500,'01a2acbf904a0ff5869900bdbc878574',0,'main','2026-12-25 10:29:25.197354');
INSERT INTO "transfers" VALUES(26,'stake',3,2,100,'01a2acbf904a0ff5869900bdbc878574',1,'main','2026-12-25 10:29:25.197360');
INSERT INTO "transfers" VALUES(27,'return',2,3,250,'01a2acbf904a0ff5869900bdbc878574',10,'main','2026-12-25 10:29:25.197360');
INSERT INTO "transfers" VALUES(28,'stake',3,2,500,'01a2acbf9064a5fd0a562120d5eb8cba',0,'main','2026-12-25 10:29:25.222157');
INSERT INTO "transfers" VALUES(29,'stake',3,2,100,'01a2acbf9064a5fd0a562120d5eb8cba',1,'main','2026-12-25 10:29:25.222161');
INSERT INTO "transfers" VALUES(30,'stake',3,2,500,'01a2acbf9087bb21147329e45b89d0ce',0,'main','2026-12-25 10:29:25.256668');
INSERT INTO "transfers" VALUES(31,'stake',3,2,100,'01a2acbf9087bb21147329e45b89d0ce',1,'main','2026-12-25 10:29:25.256671');
CREATE INDEX ix_rounds_player_id ON rounds (player_id);
CREATE UNIQUE INDEX one_live_shoe_a_table ON shoes (player_id, game_id, currency, mode) WHERE retired_at IS NULL;
CREATE UNIQUE INDEX one_open_round_a_table ON rounds (player_id, game_id, currency, mode) WHERE finished_at IS NULL;
CREATE UNIQUE INDEX one_house_account_of_a_kind ON accounts (kind, currency, mode) WHERE player_id IS NULL;
CREATE INDEX ix_transfers_debit_account_id ON transfers (debit_account_id);
CREATE INDEX ix_transfers_credit_account_id ON transfers (credit_account_id);
CREATE TRIGGER transfers_never_update BEFORE update ON transfers BEGIN SELECT RAISE(ABORT, 'transfers is append-only'); END;
CREATE TRIGGER transfers_never_delete BEFORE delete ON transfers BEGIN SELECT RAISE(ABORT, 'transfers is append-only'); END;
CREATE TRIGGER rule_versions_never_update BEFORE update ON rule_versions BEGIN SELECT RAISE(ABORT, 'rule_versions is append-only'); END;
CREATE TRIGGER rule_versions_never_delete BEFORE delete ON rule_versions BEGIN SELECT RAISE(ABORT, 'rule_versions is append-only'); END;
COMMIT;

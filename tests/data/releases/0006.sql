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
INSERT INTO "accounts" VALUES(1,'wallet',3,'FUN','production',104950);
INSERT INTO "accounts" VALUES(2,'cashier',NULL,'FUN','production',NULL);
INSERT INTO "accounts" VALUES(3,'chips-issued',NULL,'FUN','production',NULL);
INSERT INTO "accounts" VALUES(4,'golden-chips',3,'FUN','production',2000);
INSERT INTO "accounts" VALUES(5,'tables',NULL,'FUN','production',NULL);
INSERT INTO "accounts" VALUES(6,'chips-played',NULL,'FUN','production',NULL);
INSERT INTO "accounts" VALUES(7,'chip-winnings',NULL,'FUN','production',NULL);
INSERT INTO "accounts" VALUES(8,'adjustments',NULL,'FUN','production',NULL);
INSERT INTO "accounts" VALUES(9,'wallet',3,'EUR','production',100100);
INSERT INTO "accounts" VALUES(10,'cashier',NULL,'EUR','production',NULL);
INSERT INTO "accounts" VALUES(11,'tables',NULL,'EUR','production',NULL);
INSERT INTO "accounts" VALUES(12,'wallet',1,'FUN','preview',99900);
INSERT INTO "accounts" VALUES(13,'cashier',NULL,'FUN','preview',NULL);
INSERT INTO "accounts" VALUES(14,'tables',NULL,'FUN','preview',NULL);
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0006');
CREATE TABLE answers (
	player_id INTEGER NOT NULL, 
	idempotency_key TEXT NOT NULL, 
	request_sha256 BLOB NOT NULL, 
	answer_zlib BLOB NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_answers PRIMARY KEY (player_id, idempotency_key), 
	CONSTRAINT fk_answers_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "answers" VALUES(3,'deposit-1',X'85CDB61C1958B2BB78CFCE561C9B1AABB4AEEC87117D08DF132964808A6A5F80',X'78010DCBC10AC2300C00D07FC9B987B44B6DB70FF0E8CD93C868931404D749D78122FEBBBBBFF705DE5BD3CA1F98E07CBD80819C9EA9B2C264D123A281F5A5756EEB5E6583E9763750F5DD675E97E5D117ADFD989AD48671501F450873A1E134922F51583862D0E84A76424C1483B8111DC901882DB34B513CFCFEAC2729C4','2026-12-25 16:32:22.673233');
CREATE TABLE audit_log (
	id INTEGER NOT NULL, 
	who TEXT NOT NULL, 
	action TEXT NOT NULL, 
	subject TEXT NOT NULL, 
	changes JSON NOT NULL, 
	reason TEXT, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_audit_log PRIMARY KEY (id)
);
INSERT INTO "audit_log" VALUES(1,'the server','add-version','games/break-the-house','[{"what": "Newest version", "before": null, "after": "f555fb51"}]',NULL,'2026-12-25 16:32:20.381293');
INSERT INTO "audit_log" VALUES(2,'the server','release','games/break-the-house','[{"what": "Version in FUN", "before": null, "after": "f555fb51"}]',NULL,'2026-12-25 16:32:20.411838');
INSERT INTO "audit_log" VALUES(3,'the server','add-version','games/break-the-house-2d','[{"what": "Newest version", "before": null, "after": "c8058109"}]',NULL,'2026-12-25 16:32:20.425011');
INSERT INTO "audit_log" VALUES(4,'the server','release','games/break-the-house-2d','[{"what": "Version in FUN", "before": null, "after": "c8058109"}]',NULL,'2026-12-25 16:32:20.435961');
INSERT INTO "audit_log" VALUES(5,'the server','add-version','games/bust-bonus','[{"what": "Newest version", "before": null, "after": "253e9151"}]',NULL,'2026-12-25 16:32:20.451399');
INSERT INTO "audit_log" VALUES(6,'the server','release','games/bust-bonus','[{"what": "Version in FUN", "before": null, "after": "253e9151"}]',NULL,'2026-12-25 16:32:20.469901');
INSERT INTO "audit_log" VALUES(7,'the server','add-version','games/classic','[{"what": "Newest version", "before": null, "after": "02961918"}]',NULL,'2026-12-25 16:32:20.473149');
INSERT INTO "audit_log" VALUES(8,'the server','release','games/classic','[{"what": "Version in FUN", "before": null, "after": "02961918"}]',NULL,'2026-12-25 16:32:20.498058');
INSERT INTO "audit_log" VALUES(9,'the server','add-version','games/quantum','[{"what": "Newest version", "before": null, "after": "c0959023"}]',NULL,'2026-12-25 16:32:20.525125');
INSERT INTO "audit_log" VALUES(10,'the server','release','games/quantum','[{"what": "Version in FUN", "before": null, "after": "c0959023"}]',NULL,'2026-12-25 16:32:20.531819');
INSERT INTO "audit_log" VALUES(11,'the command line','add-operator','operators/grace','[{"what": "Role", "before": null, "after": "admin"}]',NULL,'2026-12-25 16:32:21.706280');
INSERT INTO "audit_log" VALUES(12,'grace','sign-in','operators/grace','[{"what": "Address", "before": null, "after": "testclient"}]',NULL,'2026-12-25 16:32:22.419176');
INSERT INTO "audit_log" VALUES(13,'the command line','add-operator','operators/rita','[{"what": "Role", "before": null, "after": "read-only"}]',NULL,'2026-12-25 16:32:22.435376');
INSERT INTO "audit_log" VALUES(14,'rita','sign-in','operators/rita','[{"what": "Address", "before": null, "after": "testclient"}]',NULL,'2026-12-25 16:32:22.471448');
INSERT INTO "audit_log" VALUES(15,'grace','grant-chips','players/3','[{"what": "Grant 1", "before": null, "after": "12 \u00d7 2.00 FUN for classic and quantum, until 2200-01-01 00:00 UTC"}]',NULL,'2026-12-25 16:32:23.620133');
INSERT INTO "audit_log" VALUES(16,'grace','grant-chips','players/3','[{"what": "Grant 2", "before": null, "after": "1 \u00d7 10.00 FUN for classic, until 2200-01-01 00:00 UTC"}]',NULL,'2026-12-25 16:32:23.666824');
INSERT INTO "audit_log" VALUES(17,'grace','revoke-chips','players/3','[{"what": "Chips left of grant 2", "before": "1", "after": "0"}]',NULL,'2026-12-25 16:32:23.702804');
INSERT INTO "audit_log" VALUES(18,'grace','void-round','players/3','[{"what": "Round 01a2ae0be2bd0919f3e92ac724bbb243", "before": "open", "after": "void"}, {"what": "Balance", "before": "1,053.50 FUN", "after": "1,054.50 FUN"}]','A fault','2026-12-25 16:32:24.510161');
INSERT INTO "audit_log" VALUES(19,'grace','adjust-balance','players/3','[{"what": "Balance", "before": "1,054.50 FUN", "after": "1,059.50 FUN"}]','Goodwill','2026-12-25 16:32:24.558742');
INSERT INTO "audit_log" VALUES(20,'grace','name-player','players/3','[{"what": "Name", "before": null, "after": "A regular"}]',NULL,'2026-12-25 16:32:24.599391');
INSERT INTO "audit_log" VALUES(21,'grace','open-currency','games/classic','[{"what": "EUR", "before": null, "after": "preview"}]',NULL,'2026-12-25 16:32:24.763985');
INSERT INTO "audit_log" VALUES(22,'grace','set-limits','games/classic','[{"what": "Review of 02961918 in EUR", "before": "none", "after": "grace"}]',NULL,'2026-12-25 16:32:24.835792');
INSERT INTO "audit_log" VALUES(23,'grace','release','games/classic','[{"what": "Version in EUR", "before": null, "after": "02961918"}]',NULL,'2026-12-25 16:32:24.943417');
INSERT INTO "audit_log" VALUES(24,'grace','add-version','games/two-decks','[{"what": "Newest version", "before": null, "after": "afa28e1a"}]',NULL,'2026-12-25 16:32:25.080230');
CREATE TABLE bet_takings (
	currency TEXT NOT NULL, 
	game_id TEXT NOT NULL, 
	bet TEXT NOT NULL, 
	rule_version TEXT NOT NULL, 
	upcard TEXT NOT NULL, 
	day DATE NOT NULL, 
	rounds BIGINT NOT NULL, 
	staked BIGINT NOT NULL, 
	returned BIGINT NOT NULL, 
	voided BIGINT NOT NULL, 
	refunded BIGINT NOT NULL, 
	chips_played BIGINT NOT NULL, 
	chip_cost BIGINT NOT NULL, 
	compared_rounds BIGINT NOT NULL, 
	compared_staked BIGINT NOT NULL, 
	compared_returned BIGINT NOT NULL, 
	opening BIGINT NOT NULL, 
	opening_squares DOUBLE NOT NULL, 
	largest BIGINT NOT NULL, 
	CONSTRAINT pk_bet_takings PRIMARY KEY (currency, game_id, bet, rule_version, upcard, day)
)
 WITHOUT ROWID

;
INSERT INTO "bet_takings" VALUES('FUN','bust-bonus','bust-bonus','253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f','5','2026-12-25',1,200,400,0,0,0,0,1,200,400,200,40000.0,200);
INSERT INTO "bet_takings" VALUES('FUN','bust-bonus','main','253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f','','2026-12-25',1,300,600,0,0,0,0,1,300,600,200,40000.0,200);
INSERT INTO "bet_takings" VALUES('FUN','classic','main','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','','2026-12-25',1,100,200,1,100,200,200,1,100,200,100,10000.0,100);
INSERT INTO "bet_takings" VALUES('FUN','quantum','insurance','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','','2026-12-25',1,50,0,0,0,0,0,1,50,0,50,2500.0,50);
INSERT INTO "bet_takings" VALUES('FUN','quantum','main','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','','2026-12-25',1,200,0,0,0,0,0,1,200,0,200,40000.0,200);
INSERT INTO "bet_takings" VALUES('FUN','quantum','players-pair','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','','2026-12-25',1,100,0,0,0,0,0,1,100,0,100,10000.0,100);
CREATE TABLE chip_grants (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	currency TEXT NOT NULL, 
	value_minor BIGINT NOT NULL, 
	granted INTEGER NOT NULL, 
	held INTEGER NOT NULL, 
	lapsed INTEGER NOT NULL, 
	games JSON NOT NULL, 
	expires_at DATETIME NOT NULL, 
	revoked_at DATETIME, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_chip_grants PRIMARY KEY (id), 
	CONSTRAINT ck_chip_grants_never_overspent CHECK (held >= 0), 
	CONSTRAINT fk_chip_grants_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_chip_grants_currency FOREIGN KEY(currency) REFERENCES currencies (code)
);
INSERT INTO "chip_grants" VALUES(1,3,'FUN',200,12,10,0,'["classic", "quantum"]','2200-01-01 00:00:00.000000',NULL,'2026-12-25 16:32:23.619191');
INSERT INTO "chip_grants" VALUES(2,3,'FUN',1000,1,0,1,'["classic"]','2200-01-01 00:00:00.000000','2026-12-25 16:32:23.696207','2026-12-25 16:32:23.666118');
CREATE TABLE currencies (
	code TEXT NOT NULL, 
	decimals INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT pk_currencies PRIMARY KEY (code)
);
INSERT INTO "currencies" VALUES('FUN',2,'Practice money');
INSERT INTO "currencies" VALUES('EUR',2,'Euro');
CREATE TABLE games (
	id TEXT NOT NULL, 
	newest_version TEXT NOT NULL, 
	file_version TEXT, 
	paused BOOLEAN NOT NULL, coach BOOLEAN DEFAULT 1 NOT NULL, turbo BOOLEAN DEFAULT 1 NOT NULL, 
	CONSTRAINT pk_games PRIMARY KEY (id), 
	CONSTRAINT fk_games_newest_version FOREIGN KEY(newest_version) REFERENCES rule_versions (version), 
	CONSTRAINT fk_games_file_version FOREIGN KEY(file_version) REFERENCES rule_versions (version)
);
INSERT INTO "games" VALUES('break-the-house','f555fb51ef338da2c899b5e1f74ae80ebea4fee6b1af8f275640374e43745285','f555fb51ef338da2c899b5e1f74ae80ebea4fee6b1af8f275640374e43745285',0,1,1);
INSERT INTO "games" VALUES('break-the-house-2d','c8058109c04d0b5f7a2adb2340542b3e15faa90b38873a8f0af4d02419dc3982','c8058109c04d0b5f7a2adb2340542b3e15faa90b38873a8f0af4d02419dc3982',0,1,1);
INSERT INTO "games" VALUES('bust-bonus','253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f','253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f',0,1,1);
INSERT INTO "games" VALUES('classic','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f',0,1,1);
INSERT INTO "games" VALUES('quantum','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c',0,1,1);
INSERT INTO "games" VALUES('two-decks','afa28e1abcf68866726a29e99d35aecc2228a34b54a8b4fee52ca1e3d5175dc9',NULL,0,1,1);
CREATE TABLE logins (
	player_id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	password_hash TEXT NOT NULL, 
	CONSTRAINT pk_logins PRIMARY KEY (player_id), 
	CONSTRAINT fk_logins_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT uq_logins_name_key UNIQUE (name_key)
);
INSERT INTO "logins" VALUES(3,'Zoë','zoë','$argon2id$v=19$m=32,t=3,p=4$umy/bN51sN4yrlLpi8KhHA$Jwig8rZ/UX2MY0Bx+JG78wOd5yUZ856J4VaEFQccJv8');
CREATE TABLE loss_limits (
	player_id INTEGER NOT NULL, 
	currency TEXT NOT NULL, 
	amount_minor BIGINT NOT NULL, 
	since DATETIME NOT NULL, 
	changes_at DATETIME, 
	next_amount_minor BIGINT, 
	CONSTRAINT pk_loss_limits PRIMARY KEY (player_id, currency), 
	CONSTRAINT fk_loss_limits_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "loss_limits" VALUES(3,'FUN',90000,'2026-12-25 16:32:22.710904',NULL,NULL);
CREATE TABLE new_takings (
	id INTEGER NOT NULL, 
	player_id BIGINT NOT NULL, 
	currency TEXT NOT NULL, 
	game_id TEXT NOT NULL, 
	bet TEXT NOT NULL, 
	rule_version TEXT NOT NULL, 
	upcard TEXT NOT NULL, 
	day DATE NOT NULL, 
	rounds BIGINT NOT NULL, 
	staked BIGINT NOT NULL, 
	returned BIGINT NOT NULL, 
	voided BIGINT NOT NULL, 
	refunded BIGINT NOT NULL, 
	chips_played BIGINT NOT NULL, 
	chip_cost BIGINT NOT NULL, 
	compared_rounds BIGINT NOT NULL, 
	compared_staked BIGINT NOT NULL, 
	compared_returned BIGINT NOT NULL, 
	opening BIGINT NOT NULL, 
	opening_squares DOUBLE NOT NULL, 
	largest BIGINT NOT NULL, 
	CONSTRAINT pk_new_takings PRIMARY KEY (id)
);
INSERT INTO "new_takings" VALUES(1,3,'EUR','classic','main','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','','2026-12-25',1,100,200,0,0,0,0,1,100,200,100,10000.0,100);
CREATE TABLE operator_sessions (
	sha256 BLOB NOT NULL, 
	operator_id INTEGER NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_operator_sessions PRIMARY KEY (sha256), 
	CONSTRAINT fk_operator_sessions_operator_id FOREIGN KEY(operator_id) REFERENCES operators (id)
);
INSERT INTO "operator_sessions" VALUES(X'61DFEBBCE22153291338263704982E4D64098438AA143F66CD1E0D4844BF1CC2',1,'2026-12-26 00:32:22.419317');
INSERT INTO "operator_sessions" VALUES(X'871C62C126FB8B32A71C4569D6B93890E09F2F88AEC37B2E5CCA95AE65B50BE1',2,'2026-12-26 00:32:22.471629');
CREATE TABLE operators (
	id INTEGER NOT NULL, 
	name TEXT NOT NULL, 
	role TEXT NOT NULL, 
	password_hash TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_operators PRIMARY KEY (id), 
	CONSTRAINT uq_operators_name UNIQUE (name), 
	CONSTRAINT fk_operators_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "operators" VALUES(1,'grace','admin','$argon2id$v=19$m=32,t=1,p=1$Ac+JT3zCZgKtnqPEKOsiXg$G7FdqhlGPxMNMilSoxmGUJNMxUCAarPOE/w68GGhZ00',1,'2026-12-25 16:32:21.695729');
INSERT INTO "operators" VALUES(2,'rita','read-only','$argon2id$v=19$m=32,t=1,p=1$Ac+JT3zCZgKtnqPEKOsiXg$G7FdqhlGPxMNMilSoxmGUJNMxUCAarPOE/w68GGhZ00',2,'2026-12-25 16:32:22.434964');
CREATE TABLE player_takings (
	player_id BIGINT NOT NULL, 
	currency TEXT NOT NULL, 
	day DATE NOT NULL, 
	game_id TEXT NOT NULL, 
	rounds BIGINT NOT NULL, 
	staked BIGINT NOT NULL, 
	returned BIGINT NOT NULL, 
	voided BIGINT NOT NULL, 
	refunded BIGINT NOT NULL, 
	chips_played BIGINT NOT NULL, 
	chip_cost BIGINT NOT NULL, 
	CONSTRAINT pk_player_takings PRIMARY KEY (player_id, currency, day, game_id)
)
 WITHOUT ROWID

;
INSERT INTO "player_takings" VALUES(3,'FUN','2026-12-25','bust-bonus',1,500,1000,0,0,0,0);
INSERT INTO "player_takings" VALUES(3,'FUN','2026-12-25','classic',1,100,200,1,100,200,200);
INSERT INTO "player_takings" VALUES(3,'FUN','2026-12-25','quantum',1,350,0,0,0,0,0);
CREATE TABLE players (
	id INTEGER NOT NULL, 
	next_server_seed BLOB NOT NULL, 
	created_at DATETIME NOT NULL, mode TEXT DEFAULT 'production' NOT NULL, name TEXT, blocked_at DATETIME, reminder_minutes INTEGER, 
	CONSTRAINT pk_players PRIMARY KEY (id)
);
INSERT INTO "players" VALUES(1,X'8205F67CAB5FC75A93236D867064D4CB61380EBCC544C154C6616C47862414AA','2026-12-25 16:32:21.693873','preview','grace',NULL,NULL);
INSERT INTO "players" VALUES(2,X'FF006CB4C508AD1AB76EFC81BEC94448705068A84C8D324E1C937951783F77C8','2026-12-25 16:32:22.434687','preview','rita',NULL,NULL);
INSERT INTO "players" VALUES(3,X'90B4D2FAF08BBBEBE75EF7B411A739A31ACF980203646DA40122B3ADA7D26FF0','2026-12-25 16:32:22.494709','production','A regular',NULL,30);
CREATE TABLE releases (
	game_id TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	rule_version TEXT NOT NULL, 
	CONSTRAINT pk_releases PRIMARY KEY (game_id, currency), 
	CONSTRAINT fk_releases_game_id FOREIGN KEY(game_id) REFERENCES games (id), 
	CONSTRAINT fk_releases_currency FOREIGN KEY(currency) REFERENCES currencies (code), 
	CONSTRAINT fk_releases_rule_version FOREIGN KEY(rule_version) REFERENCES rule_versions (version)
);
INSERT INTO "releases" VALUES('break-the-house','FUN','f555fb51ef338da2c899b5e1f74ae80ebea4fee6b1af8f275640374e43745285');
INSERT INTO "releases" VALUES('break-the-house-2d','FUN','c8058109c04d0b5f7a2adb2340542b3e15faa90b38873a8f0af4d02419dc3982');
INSERT INTO "releases" VALUES('bust-bonus','FUN','253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f');
INSERT INTO "releases" VALUES('classic','FUN','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f');
INSERT INTO "releases" VALUES('quantum','FUN','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c');
INSERT INTO "releases" VALUES('classic','EUR','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f');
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
	finished_at DATETIME, limits JSON, chip_grant_id BIGINT, chip_seat INTEGER, voided_at DATETIME, 
	CONSTRAINT pk_rounds PRIMARY KEY (id), 
	CONSTRAINT uq_rounds_shoe_id UNIQUE (shoe_id, rounds_before), 
	CONSTRAINT fk_rounds_player_id FOREIGN KEY(player_id) REFERENCES players (id), 
	CONSTRAINT fk_rounds_rule_version FOREIGN KEY(rule_version) REFERENCES rule_versions (version), 
	CONSTRAINT fk_rounds_shoe_id FOREIGN KEY(shoe_id) REFERENCES shoes (id)
);
INSERT INTO "rounds" VALUES('01a2ae0be0d598a8857d7583cfbdd134',3,'quantum','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','FUN','production',1,0,0,1,'[{"bet": "main", "amount": 100, "seat": 1}, {"bet": "players-pair", "amount": 100, "seat": 1}, {"bet": "main", "amount": 100, "seat": 4}]','["decline", "insure", "stand", "hit"]',7,'{"phase":"finished","finished":true,"legal":[],"offers":[],"reveal":[{"card":"3s","times":"2.5"},{"card":"Ac","times":"3"},{"card":"Jh","times":"3"}],"dealer":{"cards":["Ad","9d"],"total":20,"soft":true},"hands":[{"seat":1,"hand":0,"cards":["7h","8h"],"total":15,"soft":false,"multiplier":null,"stake":100,"ending":"stood","in_play":false},{"seat":4,"hand":0,"cards":["6c","Qc","Th"],"total":26,"soft":false,"multiplier":null,"stake":100,"ending":"bust","in_play":false}],"bets":[{"bet":"main","amount":100,"seat":1},{"bet":"players-pair","amount":100,"seat":1},{"bet":"main","amount":100,"seat":4},{"bet":"insurance","amount":50,"seat":4}],"staked":350,"returned":0,"net":{"1/main":-100,"1/players-pair":-100,"4/insurance":-50,"4/main":-100},"events":[{"seat":1,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":1,"bet":"players-pair","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":4,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null},{"name":null,"cards":[{"card":"3s","times":"2.5"},{"card":"Ac","times":"3"},{"card":"Jh","times":"3"}],"type":"multipliers-revealed"},{"seat":1,"hand":0,"card":"7h","count":{"total":7,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":4,"hand":0,"card":"6c","count":{"total":6,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"Ad","count":{"total":11,"soft":true,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"8h","count":{"total":15,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":4,"hand":0,"card":"Qc","count":{"total":16,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"seat":1,"bet":"players-pair","hand":null,"stake":100,"returned":0,"reason":"no-line","why":"No winning line","line":null,"multiplier":null,"type":"settled","golden_chip":null},{"seat":1,"amount":50,"type":"insurance-offered"},{"seat":4,"amount":50,"type":"insurance-offered"},{"seat":4,"bet":"insurance","amount":50,"hand":null,"type":"staked","golden_chip":null},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"hand":0,"ending":"stood","type":"hand-ended"},{"seat":4,"hand":0,"type":"decision-asked"},{"seat":4,"hand":0,"card":"Th","count":{"total":26,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":4,"hand":0,"ending":"bust","type":"hand-ended"},{"seat":4,"bet":"main","hand":0,"stake":100,"returned":0,"reason":"bust","why":"Bust with 26","line":null,"multiplier":null,"type":"settled","golden_chip":null},{"card":"9d","count":{"total":20,"soft":true,"multiplier":null,"multiplier_cards":[]},"type":"hole-card-shown"},{"ending":"stood","type":"dealer-ended"},{"seat":4,"bet":"insurance","hand":null,"stake":50,"returned":0,"reason":"no-dealer-blackjack","why":"No dealer blackjack","line":null,"multiplier":null,"type":"settled","golden_chip":null},{"seat":1,"bet":"main","hand":0,"stake":100,"returned":0,"reason":"lower","why":"15 loses to 20","line":null,"multiplier":null,"type":"settled","golden_chip":null}]}','2026-12-25 16:32:23.773055','2026-12-25 16:32:23.900583','2026-12-25 16:32:23.900588','{"bets": {"main": {"min": 100, "max": 50000}, "players-pair": {"min": 100, "max": 10000}, "dealers-pair": {"min": 100, "max": 10000}, "21+3": {"min": 100, "max": 10000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',NULL,NULL,NULL);
INSERT INTO "rounds" VALUES('01a2ae0be17532cbf0240aa99fd50005',3,'bust-bonus','253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f','FUN','production',2,0,0,1,'[{"bet": "main", "amount": 100, "seat": 1}, {"bet": "main", "amount": 100, "seat": 2}]','["bust-bonus 1 100", "bust-bonus 2 100", "stand", "double"]',8,'{"phase":"finished","finished":true,"legal":[],"offers":[],"reveal":[],"dealer":{"cards":["5c","8c","Qs"],"total":23,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["Js","7h"],"total":17,"soft":false,"multiplier":null,"stake":100,"ending":"stood","in_play":false},{"seat":2,"hand":0,"cards":["6d","Ah","Kd"],"total":17,"soft":false,"multiplier":null,"stake":200,"ending":"stood","in_play":false}],"bets":[{"bet":"main","amount":100,"seat":1},{"bet":"main","amount":100,"seat":2},{"bet":"bust-bonus","amount":100,"seat":1},{"bet":"bust-bonus","amount":100,"seat":2}],"staked":500,"returned":1000,"net":{"1/bust-bonus":100,"1/main":100,"2/bust-bonus":100,"2/main":200},"events":[{"seat":1,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":2,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":1,"hand":0,"card":"Js","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":2,"hand":0,"card":"6d","count":{"total":6,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"5c","count":{"total":5,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"7h","count":{"total":17,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":2,"hand":0,"card":"Ah","count":{"total":17,"soft":true,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"bet":"bust-bonus","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":2,"bet":"bust-bonus","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":1,"hand":0,"ending":"stood","type":"hand-ended"},{"seat":2,"hand":0,"type":"decision-asked"},{"seat":2,"bet":"main","amount":100,"hand":0,"type":"staked","golden_chip":null},{"seat":2,"hand":0,"card":"Kd","count":{"total":17,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":true,"type":"card-dealt"},{"seat":2,"hand":0,"ending":"stood","type":"hand-ended"},{"card":"8c","count":{"total":13,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"hole-card-shown"},{"card":"Qs","count":{"total":23,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"ending":"bust","type":"dealer-ended"},{"seat":1,"bet":"bust-bonus","hand":null,"stake":100,"returned":200,"reason":"line","why":"5 up, bust, 1 to 1","line":"5 up, bust","multiplier":null,"type":"settled","golden_chip":null},{"seat":2,"bet":"bust-bonus","hand":null,"stake":100,"returned":200,"reason":"line","why":"5 up, bust, 1 to 1","line":"5 up, bust","multiplier":null,"type":"settled","golden_chip":null},{"seat":1,"bet":"main","hand":0,"stake":100,"returned":200,"reason":"dealer-bust","why":"Dealer busts","line":null,"multiplier":null,"type":"settled","golden_chip":null},{"seat":2,"bet":"main","hand":0,"stake":200,"returned":400,"reason":"dealer-bust","why":"Dealer busts","line":null,"multiplier":null,"type":"settled","golden_chip":null}]}','2026-12-25 16:32:23.928027','2026-12-25 16:32:24.052290','2026-12-25 16:32:24.052296','{"bets": {"main": {"min": 100, "max": 50000}, "bust-bonus": {"min": 100, "max": 50000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',NULL,NULL,NULL);
INSERT INTO "rounds" VALUES('01a2ae0be225e484ff282582a99a4752',3,'classic','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','FUN','production',3,0,0,1,'[{"bet": "main", "amount": 200, "seat": 1}, {"bet": "main", "amount": 100, "seat": 3}]','["stand", "hit"]',10,'{"phase":"finished","finished":true,"legal":[],"offers":[],"reveal":[],"dealer":{"cards":["4h","Qd","As","Ah","6h"],"total":22,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["Tc","3c"],"total":13,"soft":false,"multiplier":null,"stake":200,"ending":"stood","in_play":false},{"seat":3,"hand":0,"cards":["3s","Qh","8c"],"total":21,"soft":false,"multiplier":null,"stake":100,"ending":"stood","in_play":false}],"bets":[{"bet":"main","amount":200,"seat":1},{"bet":"main","amount":100,"seat":3}],"staked":100,"returned":400,"net":{"1/main":200,"3/main":100},"events":[{"seat":1,"bet":"main","amount":0,"hand":null,"type":"staked","golden_chip":200},{"seat":3,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":1,"hand":0,"card":"Tc","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"3s","count":{"total":3,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"4h","count":{"total":4,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"3c","count":{"total":13,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"Qh","count":{"total":13,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"hand":0,"ending":"stood","type":"hand-ended"},{"seat":3,"hand":0,"type":"decision-asked"},{"seat":3,"hand":0,"card":"8c","count":{"total":21,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"ending":"stood","type":"hand-ended"},{"card":"Qd","count":{"total":14,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"hole-card-shown"},{"card":"As","count":{"total":15,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"card":"Ah","count":{"total":16,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"card":"6h","count":{"total":22,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"ending":"bust","type":"dealer-ended"},{"seat":1,"bet":"main","hand":0,"stake":0,"returned":200,"reason":"dealer-bust","why":"Dealer busts","line":null,"multiplier":null,"type":"settled","golden_chip":{"value":200,"won":200,"kept":false}},{"seat":3,"bet":"main","hand":0,"stake":100,"returned":200,"reason":"dealer-bust","why":"Dealer busts","line":null,"multiplier":null,"type":"settled","golden_chip":null}]}','2026-12-25 16:32:24.114160','2026-12-25 16:32:24.193004','2026-12-25 16:32:24.193010','{"bets": {"main": {"min": 100, "max": 50000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',1,1,NULL);
INSERT INTO "rounds" VALUES('01a2ae0be2bd0919f3e92ac724bbb243',3,'classic','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','FUN','production',3,1,10,1,'[{"bet": "main", "amount": 200, "seat": 1}, {"bet": "main", "amount": 100, "seat": 2}]','[]',6,'{"phase":"finished","finished":true,"legal":[],"offers":[],"reveal":[],"dealer":{"cards":["4d"],"total":4,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["Tc","3c"],"total":13,"soft":false,"multiplier":null,"stake":200,"ending":null,"in_play":false},{"seat":2,"hand":0,"cards":["5h","Jd"],"total":15,"soft":false,"multiplier":null,"stake":100,"ending":null,"in_play":false}],"bets":[{"bet":"main","amount":200,"seat":1},{"bet":"main","amount":100,"seat":2}],"staked":100,"returned":100,"net":{"1/main":0,"2/main":0},"events":[{"seat":1,"bet":"main","amount":0,"hand":null,"type":"staked","golden_chip":200},{"seat":2,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":1,"hand":0,"card":"Tc","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":2,"hand":0,"card":"5h","count":{"total":5,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"4d","count":{"total":4,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"3c","count":{"total":13,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":2,"hand":0,"card":"Jd","count":{"total":15,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"bet":"main","hand":0,"stake":0,"returned":0,"reason":"void","why":"Round void","line":null,"multiplier":null,"type":"settled","golden_chip":{"value":200,"won":0,"kept":true}},{"seat":2,"bet":"main","hand":0,"stake":100,"returned":100,"reason":"void","why":"Round void","line":null,"multiplier":null,"type":"settled","golden_chip":null}]}','2026-12-25 16:32:24.256023','2026-12-25 16:32:24.502390','2026-12-25 16:32:24.502397','{"bets": {"main": {"min": 100, "max": 50000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',1,1,'2026-12-25 16:32:24.502398');
INSERT INTO "rounds" VALUES('01a2ae0be59e926e7b4d17d31afd9133',3,'classic','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','EUR','production',4,0,0,1,'[{"bet": "main", "amount": 100, "seat": 1}]','["stand"]',5,'{"phase":"finished","finished":true,"legal":[],"offers":[],"reveal":[],"dealer":{"cards":["4d","Jc","Ts"],"total":24,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["5d","Qs"],"total":15,"soft":false,"multiplier":null,"stake":100,"ending":"stood","in_play":false}],"bets":[{"bet":"main","amount":100,"seat":1}],"staked":100,"returned":200,"net":{"1/main":100},"events":[{"seat":1,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":1,"hand":0,"card":"5d","count":{"total":5,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"4d","count":{"total":4,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"Qs","count":{"total":15,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"seat":1,"hand":0,"type":"decision-asked"},{"seat":1,"hand":0,"ending":"stood","type":"hand-ended"},{"card":"Jc","count":{"total":14,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"hole-card-shown"},{"card":"Ts","count":{"total":24,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"ending":"bust","type":"dealer-ended"},{"seat":1,"bet":"main","hand":0,"stake":100,"returned":200,"reason":"dealer-bust","why":"Dealer busts","line":null,"multiplier":null,"type":"settled","golden_chip":null}]}','2026-12-25 16:32:24.990590','2026-12-25 16:32:25.027730','2026-12-25 16:32:25.027736','{"bets": {"main": {"min": 100, "max": 50000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',NULL,NULL,NULL);
INSERT INTO "rounds" VALUES('01a2ae0be6287e8e672a48c1e00772a6',1,'classic','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','FUN','preview',5,0,0,1,'[{"bet": "main", "amount": 100, "seat": 1}]','[]',4,'{"phase":"playing","finished":false,"legal":["hit","stand","double"],"offers":[],"reveal":[],"dealer":{"cards":["Ts"],"total":10,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["8h","2d"],"total":10,"soft":false,"multiplier":null,"stake":100,"ending":null,"in_play":true}],"bets":[{"bet":"main","amount":100,"seat":1}],"staked":100,"returned":0,"net":{},"events":[{"seat":1,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":1,"hand":0,"card":"8h","count":{"total":8,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"Ts","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"2d","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"type":"peeked"},{"seat":1,"hand":0,"type":"decision-asked"}]}','2026-12-25 16:32:25.128720','2026-12-25 16:32:25.128695',NULL,'{"bets": {"main": {"min": 100, "max": 50000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',NULL,NULL,NULL);
INSERT INTO "rounds" VALUES('01a2ae0be663c5c14aaa0515aa3866dc',3,'classic','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','FUN','production',6,0,0,1,'[{"bet": "main", "amount": 200, "seat": 1}, {"bet": "main", "amount": 100, "seat": 3}]','[]',6,'{"phase":"playing","finished":false,"legal":["hit","stand","double"],"offers":[],"reveal":[],"dealer":{"cards":["9h"],"total":9,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["Ts","8c"],"total":18,"soft":false,"multiplier":null,"stake":200,"ending":null,"in_play":true},{"seat":3,"hand":0,"cards":["7c","Ah"],"total":18,"soft":true,"multiplier":null,"stake":100,"ending":null,"in_play":false}],"bets":[{"bet":"main","amount":200,"seat":1},{"bet":"main","amount":100,"seat":3}],"staked":100,"returned":0,"net":{},"events":[{"seat":1,"bet":"main","amount":0,"hand":null,"type":"staked","golden_chip":200},{"seat":3,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":1,"hand":0,"card":"Ts","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"7c","count":{"total":7,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"9h","count":{"total":9,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"8c","count":{"total":18,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"Ah","count":{"total":18,"soft":true,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"seat":1,"hand":0,"type":"decision-asked"}]}','2026-12-25 16:32:25.195208','2026-12-25 16:32:25.195165',NULL,'{"bets": {"main": {"min": 100, "max": 50000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',1,1,NULL);
INSERT INTO "rounds" VALUES('01a2ae0be6932f5fcc2cf18d7f7ade12',3,'quantum','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','FUN','production',7,0,0,1,'[{"bet": "main", "amount": 500, "seat": 1}, {"bet": "players-pair", "amount": 100, "seat": 1}, {"bet": "main", "amount": 100, "seat": 3}]','[]',6,'{"phase":"playing","finished":false,"legal":["hit","stand","double"],"offers":[],"reveal":[{"card":"8c","times":"2.5"},{"card":"6h","times":"2.5"},{"card":"3d","times":"2.5"}],"dealer":{"cards":["Jh"],"total":10,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["7h","Ks"],"total":17,"soft":false,"multiplier":null,"stake":500,"ending":null,"in_play":true},{"seat":3,"hand":0,"cards":["8h","8c"],"total":16,"soft":false,"multiplier":"2.5","stake":100,"ending":null,"in_play":false}],"bets":[{"bet":"main","amount":500,"seat":1},{"bet":"players-pair","amount":100,"seat":1},{"bet":"main","amount":100,"seat":3}],"staked":700,"returned":0,"net":{"1/players-pair":-100},"events":[{"seat":1,"bet":"main","amount":500,"hand":null,"type":"staked","golden_chip":null},{"seat":1,"bet":"players-pair","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":3,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null},{"name":null,"cards":[{"card":"8c","times":"2.5"},{"card":"6h","times":"2.5"},{"card":"3d","times":"2.5"}],"type":"multipliers-revealed"},{"seat":1,"hand":0,"card":"7h","count":{"total":7,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"8h","count":{"total":8,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"Jh","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"Ks","count":{"total":17,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":3,"hand":0,"card":"8c","count":{"total":16,"soft":false,"multiplier":"2.5","multiplier_cards":["8c"]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"seat":1,"bet":"players-pair","hand":null,"stake":100,"returned":0,"reason":"no-line","why":"No winning line","line":null,"multiplier":null,"type":"settled","golden_chip":null},{"seat":1,"hand":0,"type":"decision-asked"}]}','2026-12-25 16:32:25.243370','2026-12-25 16:32:25.243316',NULL,'{"bets": {"main": {"min": 100, "max": 50000}, "players-pair": {"min": 100, "max": 10000}, "dealers-pair": {"min": 100, "max": 10000}, "21+3": {"min": 100, "max": 10000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',NULL,NULL,NULL);
INSERT INTO "rounds" VALUES('01a2ae0be6c445ad7abe5cbad572731c',3,'bust-bonus','253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f','FUN','production',2,1,8,1,'[{"bet": "main", "amount": 100, "seat": 1}, {"bet": "main", "amount": 100, "seat": 2}]','[]',6,'{"phase":"playing","finished":false,"legal":["hit","stand","double","split","bust-bonus"],"offers":[{"bet":"bust-bonus","seat":1,"max":100},{"bet":"bust-bonus","seat":2,"max":100}],"reveal":[],"dealer":{"cards":["Th"],"total":10,"soft":false},"hands":[{"seat":1,"hand":0,"cards":["Jh","Qs"],"total":20,"soft":false,"multiplier":null,"stake":100,"ending":null,"in_play":true},{"seat":2,"hand":0,"cards":["6h","6c"],"total":12,"soft":false,"multiplier":null,"stake":100,"ending":null,"in_play":false}],"bets":[{"bet":"main","amount":100,"seat":1},{"bet":"main","amount":100,"seat":2}],"staked":200,"returned":0,"net":{},"events":[{"seat":1,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":2,"bet":"main","amount":100,"hand":null,"type":"staked","golden_chip":null},{"seat":1,"hand":0,"card":"Jh","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":2,"hand":0,"card":"6h","count":{"total":6,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"card":"Th","count":{"total":10,"soft":false,"multiplier":null,"multiplier_cards":[]},"type":"dealer-card-dealt"},{"seat":1,"hand":0,"card":"Qs","count":{"total":20,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"seat":2,"hand":0,"card":"6c","count":{"total":12,"soft":false,"multiplier":null,"multiplier_cards":[]},"doubled":false,"type":"card-dealt"},{"type":"hole-card-dealt"},{"type":"peeked"},{"seat":1,"hand":0,"type":"decision-asked"}]}','2026-12-25 16:32:25.297660','2026-12-25 16:32:25.297536',NULL,'{"bets": {"main": {"min": 100, "max": 50000}, "bust-bonus": {"min": 100, "max": 50000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',NULL,NULL,NULL);
CREATE TABLE rule_versions (
	version TEXT NOT NULL, 
	game_id TEXT NOT NULL, 
	file_name TEXT NOT NULL, 
	source TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_rule_versions PRIMARY KEY (version)
);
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
','2026-12-25 16:32:20.321128');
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
','2026-12-25 16:32:20.422222');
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
','2026-12-25 16:32:20.436578');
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
','2026-12-25 16:32:20.470745');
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
','2026-12-25 16:32:20.508326');
INSERT INTO "rule_versions" VALUES('afa28e1abcf68866726a29e99d35aecc2228a34b54a8b4fee52ca1e3d5175dc9','two-decks','two-decks.toml','decks = 2','2026-12-25 16:32:25.069260');
CREATE TABLE setup_links (
	sha256 BLOB NOT NULL, 
	expires_at DATETIME NOT NULL, 
	CONSTRAINT pk_setup_links PRIMARY KEY (sha256)
);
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
INSERT INTO "shoes" VALUES(1,3,'quantum','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','FUN','production',X'85CB628448A8084C466DCECE40446602788AE136C7172CD722D6C7AD1FBB5207','lucky ♠',1,7,1,'2026-12-25 16:32:23.752624','2026-12-25 16:32:23.903967');
INSERT INTO "shoes" VALUES(2,3,'bust-bonus','253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f','FUN','production',X'9A7DBB4A9288F4F1B97F539A4133B0246DDE27C8C26268A8FAC5001F5A41048B','lucky ♠',1,8,1,'2026-12-25 16:32:23.924383',NULL);
INSERT INTO "shoes" VALUES(3,3,'classic','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','FUN','production',X'D0954A4FEE239178860D55370082BEBF886C3DE9D92B788B4ECECC0FBC41FB84','lucky ♠',1,10,1,'2026-12-25 16:32:24.099740','2026-12-25 16:32:24.507037');
INSERT INTO "shoes" VALUES(4,3,'classic','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','EUR','production',X'3D3B007BF3DCA404BD6C6E985DF162FBFAB942144E00BFF2C5F94ED942B3D75D','',1,5,1,'2026-12-25 16:32:24.976732',NULL);
INSERT INTO "shoes" VALUES(5,1,'classic','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','FUN','preview',X'E88222C25C9AB3F9B752F5A0EB8EB9E134207F5A195588EDF5F84AAD7CA6826F','',1,0,0,'2026-12-25 16:32:25.127463',NULL);
INSERT INTO "shoes" VALUES(6,3,'classic','029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','FUN','production',X'529C43FE22DF5C1D730521B801DB6D94B0373A35C3DB2241FE35CA220D28AAAB','',1,0,0,'2026-12-25 16:32:25.186723',NULL);
INSERT INTO "shoes" VALUES(7,3,'quantum','c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','FUN','production',X'B8757288C5EE12728B6D9777DD105EB812338201E7A07A60458DECC708ABE95A','',1,0,0,'2026-12-25 16:32:25.234308',NULL);
CREATE TABLE sign_in_attempts (
	id INTEGER NOT NULL, 
	name_sha256 BLOB NOT NULL, 
	address TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_sign_in_attempts PRIMARY KEY (id)
);
INSERT INTO "sign_in_attempts" VALUES(1,X'E010FD1CE1ACC173E3B4835B7635F8D4600D774869102ADB5CB7B5D7895649BA','testclient','2026-12-25 16:32:22.547608');
CREATE TABLE table_limits (
	rule_version TEXT NOT NULL, 
	currency TEXT NOT NULL, 
	limits JSON NOT NULL, 
	reviewed_by TEXT, 
	reviewed_at DATETIME, 
	CONSTRAINT pk_table_limits PRIMARY KEY (rule_version, currency), 
	CONSTRAINT fk_table_limits_rule_version FOREIGN KEY(rule_version) REFERENCES rule_versions (version), 
	CONSTRAINT fk_table_limits_currency FOREIGN KEY(currency) REFERENCES currencies (code)
);
INSERT INTO "table_limits" VALUES('f555fb51ef338da2c899b5e1f74ae80ebea4fee6b1af8f275640374e43745285','FUN','{"bets": {"main": {"min": 100, "max": 50000}, "break-the-house": {"min": 100, "max": 10000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',NULL,NULL);
INSERT INTO "table_limits" VALUES('c8058109c04d0b5f7a2adb2340542b3e15faa90b38873a8f0af4d02419dc3982','FUN','{"bets": {"main": {"min": 100, "max": 50000}, "break-the-house": {"min": 100, "max": 10000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',NULL,NULL);
INSERT INTO "table_limits" VALUES('253e91516bd6b0515967bf1ed6745e83c0a3304ad5ea8b7609ff39fd072ac84f','FUN','{"bets": {"main": {"min": 100, "max": 50000}, "bust-bonus": {"min": 100, "max": 50000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',NULL,NULL);
INSERT INTO "table_limits" VALUES('029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','FUN','{"bets": {"main": {"min": 100, "max": 50000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',NULL,NULL);
INSERT INTO "table_limits" VALUES('c0959023a6eb4cdc7799794466abf672c88f301e7e886137197cdc1a7cbb233c','FUN','{"bets": {"main": {"min": 100, "max": 50000}, "players-pair": {"min": 100, "max": 10000}, "dealers-pair": {"min": 100, "max": 10000}, "21+3": {"min": 100, "max": 10000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',NULL,NULL);
INSERT INTO "table_limits" VALUES('029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','EUR','{"bets": {"main": {"min": 100, "max": 50000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}','grace','2026-12-25 16:32:24.834200');
INSERT INTO "table_limits" VALUES('afa28e1abcf68866726a29e99d35aecc2228a34b54a8b4fee52ca1e3d5175dc9','FUN','{"bets": {"main": {"min": 100, "max": 50000}}, "table_max": 300000, "chips": [100, 500, 2500, 10000, 50000]}',NULL,NULL);
CREATE TABLE tokens (
	sha256 BLOB NOT NULL, 
	player_id INTEGER NOT NULL, 
	created_at DATETIME NOT NULL, 
	CONSTRAINT pk_tokens PRIMARY KEY (sha256), 
	CONSTRAINT fk_tokens_player_id FOREIGN KEY(player_id) REFERENCES players (id)
);
INSERT INTO "tokens" VALUES(X'3E3170C8670F5591FF7C2AB1A15A7627706E8E143035B749CF7AFB1177927BA5',3,'2026-12-25 16:32:22.525829');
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
INSERT INTO "transfers" VALUES(1,'deposit',2,1,100000,NULL,NULL,NULL,'2026-12-25 16:32:22.512581');
INSERT INTO "transfers" VALUES(2,'deposit',2,1,5000,NULL,NULL,NULL,'2026-12-25 16:32:22.662157');
INSERT INTO "transfers" VALUES(3,'chip-grant',3,4,2400,NULL,NULL,NULL,'2026-12-25 16:32:23.618181');
INSERT INTO "transfers" VALUES(4,'chip-grant',3,4,1000,NULL,NULL,NULL,'2026-12-25 16:32:23.656977');
INSERT INTO "transfers" VALUES(5,'chip-lapse',4,3,1000,NULL,NULL,NULL,'2026-12-25 16:32:23.697273');
INSERT INTO "transfers" VALUES(6,'stake',1,5,100,'01a2ae0be0d598a8857d7583cfbdd134',0,'main','2026-12-25 16:32:23.781143');
INSERT INTO "transfers" VALUES(7,'stake',1,5,100,'01a2ae0be0d598a8857d7583cfbdd134',1,'players-pair','2026-12-25 16:32:23.781189');
INSERT INTO "transfers" VALUES(8,'stake',1,5,100,'01a2ae0be0d598a8857d7583cfbdd134',2,'main','2026-12-25 16:32:23.781214');
INSERT INTO "transfers" VALUES(9,'stake',1,5,50,'01a2ae0be0d598a8857d7583cfbdd134',13,'insurance','2026-12-25 16:32:23.854893');
INSERT INTO "transfers" VALUES(10,'stake',1,5,100,'01a2ae0be17532cbf0240aa99fd50005',0,'main','2026-12-25 16:32:23.928262');
INSERT INTO "transfers" VALUES(11,'stake',1,5,100,'01a2ae0be17532cbf0240aa99fd50005',1,'main','2026-12-25 16:32:23.928300');
INSERT INTO "transfers" VALUES(12,'stake',1,5,100,'01a2ae0be17532cbf0240aa99fd50005',9,'bust-bonus','2026-12-25 16:32:23.955562');
INSERT INTO "transfers" VALUES(13,'stake',1,5,100,'01a2ae0be17532cbf0240aa99fd50005',10,'bust-bonus','2026-12-25 16:32:23.996091');
INSERT INTO "transfers" VALUES(14,'stake',1,5,100,'01a2ae0be17532cbf0240aa99fd50005',13,'main','2026-12-25 16:32:24.052810');
INSERT INTO "transfers" VALUES(15,'return',5,1,200,'01a2ae0be17532cbf0240aa99fd50005',19,'bust-bonus','2026-12-25 16:32:24.052853');
INSERT INTO "transfers" VALUES(16,'return',5,1,200,'01a2ae0be17532cbf0240aa99fd50005',20,'bust-bonus','2026-12-25 16:32:24.052875');
INSERT INTO "transfers" VALUES(17,'return',5,1,200,'01a2ae0be17532cbf0240aa99fd50005',21,'main','2026-12-25 16:32:24.052894');
INSERT INTO "transfers" VALUES(18,'return',5,1,400,'01a2ae0be17532cbf0240aa99fd50005',22,'main','2026-12-25 16:32:24.052911');
INSERT INTO "transfers" VALUES(19,'chip-stake',4,6,200,'01a2ae0be225e484ff282582a99a4752',NULL,'main','2026-12-25 16:32:24.115123');
INSERT INTO "transfers" VALUES(20,'stake',1,5,100,'01a2ae0be225e484ff282582a99a4752',1,'main','2026-12-25 16:32:24.115191');
INSERT INTO "transfers" VALUES(21,'chip-win',7,1,200,'01a2ae0be225e484ff282582a99a4752',NULL,'main','2026-12-25 16:32:24.206002');
INSERT INTO "transfers" VALUES(22,'return',5,1,200,'01a2ae0be225e484ff282582a99a4752',19,'main','2026-12-25 16:32:24.206067');
INSERT INTO "transfers" VALUES(23,'chip-stake',4,6,200,'01a2ae0be2bd0919f3e92ac724bbb243',NULL,'main','2026-12-25 16:32:24.258429');
INSERT INTO "transfers" VALUES(24,'stake',1,5,100,'01a2ae0be2bd0919f3e92ac724bbb243',1,'main','2026-12-25 16:32:24.259201');
INSERT INTO "transfers" VALUES(25,'chip-return',6,4,200,'01a2ae0be2bd0919f3e92ac724bbb243',NULL,'main','2026-12-25 16:32:24.503027');
INSERT INTO "transfers" VALUES(26,'refund',5,1,100,'01a2ae0be2bd0919f3e92ac724bbb243',10,'main','2026-12-25 16:32:24.503081');
INSERT INTO "transfers" VALUES(27,'adjust-up',8,1,500,NULL,NULL,NULL,'2026-12-25 16:32:24.558294');
INSERT INTO "transfers" VALUES(28,'deposit',10,9,100000,NULL,NULL,NULL,'2026-12-25 16:32:24.976547');
INSERT INTO "transfers" VALUES(29,'stake',9,11,100,'01a2ae0be59e926e7b4d17d31afd9133',0,'main','2026-12-25 16:32:24.991169');
INSERT INTO "transfers" VALUES(30,'return',11,9,200,'01a2ae0be59e926e7b4d17d31afd9133',10,'main','2026-12-25 16:32:25.027950');
INSERT INTO "transfers" VALUES(31,'deposit',13,12,100000,NULL,NULL,NULL,'2026-12-25 16:32:25.127264');
INSERT INTO "transfers" VALUES(32,'stake',12,14,100,'01a2ae0be6287e8e672a48c1e00772a6',0,'main','2026-12-25 16:32:25.129110');
INSERT INTO "transfers" VALUES(33,'chip-stake',4,6,200,'01a2ae0be663c5c14aaa0515aa3866dc',NULL,'main','2026-12-25 16:32:25.195578');
INSERT INTO "transfers" VALUES(34,'stake',1,5,100,'01a2ae0be663c5c14aaa0515aa3866dc',1,'main','2026-12-25 16:32:25.195620');
INSERT INTO "transfers" VALUES(35,'stake',1,5,500,'01a2ae0be6932f5fcc2cf18d7f7ade12',0,'main','2026-12-25 16:32:25.243723');
INSERT INTO "transfers" VALUES(36,'stake',1,5,100,'01a2ae0be6932f5fcc2cf18d7f7ade12',1,'players-pair','2026-12-25 16:32:25.243765');
INSERT INTO "transfers" VALUES(37,'stake',1,5,100,'01a2ae0be6932f5fcc2cf18d7f7ade12',2,'main','2026-12-25 16:32:25.243787');
INSERT INTO "transfers" VALUES(38,'stake',1,5,100,'01a2ae0be6c445ad7abe5cbad572731c',0,'main','2026-12-25 16:32:25.298271');
INSERT INTO "transfers" VALUES(39,'stake',1,5,100,'01a2ae0be6c445ad7abe5cbad572731c',1,'main','2026-12-25 16:32:25.298365');
CREATE TABLE version_returns (
	rule_version TEXT NOT NULL, 
	claimed_until DATETIME NOT NULL, 
	returns JSON, 
	CONSTRAINT pk_version_returns PRIMARY KEY (rule_version), 
	CONSTRAINT fk_version_returns_rule_version FOREIGN KEY(rule_version) REFERENCES rule_versions (version)
);
INSERT INTO "version_returns" VALUES('029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','2026-12-25 16:33:05.349991','{"bets": {"main": {"rtp": 0.9964401789567797, "rtp_error": 0.0}}, "warnings": []}');
CREATE TABLE version_surveys (
	rule_version TEXT NOT NULL, 
	claimed_until DATETIME NOT NULL, 
	survey JSON, 
	CONSTRAINT pk_version_surveys PRIMARY KEY (rule_version), 
	CONSTRAINT fk_version_surveys_rule_version FOREIGN KEY(rule_version) REFERENCES rule_versions (version)
);
INSERT INTO "version_surveys" VALUES('029619184855c751d61ea17fe7d2362ba310f3ebf388900998f7578ae7d7498f','2026-12-25 16:33:38.499428','{"theories": {"insurance": {"": {"rtp": 0.9260450160771705, "ev": -0.07395498392282951, "nets": [-1.0, 2.0], "chances": [0.6913183279742765, 0.3086816720257235]}}, "main": {"": {"rtp": 0.9964401789567797, "ev": -0.004028643427670256, "nets": [-7.0, -6.0, -5.0, -4.0, -3.0, -2.0, -1.0, 0.0, 1.0, 1.5, 2.0, 3.0, 4.0, 5.0, 6.0, 7.0, 8.0], "chances": [1.9073486328125e-06, 1.9073486328125e-05, 9.584426879882812e-05, 0.0004749298095703125, 0.0020203590393066406, 0.04203510284423828, 0.43429040908813477, 0.08749818801879883, 0.3264427185058594, 0.04522228240966797, 0.05864572525024414, 0.0023474693298339844, 0.0007123947143554688, 0.00015020370483398438, 3.814697265625e-05, 4.76837158203125e-06, 4.76837158203125e-07]}}}, "rounds": 2097152, "warnings": [], "packed_samples": "UEsDBC0AAAAIAAAAIQBKLFtG//////////8JABQAYXJyXzAubnB5AQAQAAgBAAAAAAAAeQAAAAAAAACb7BfqGxDJyFDGUK2eklqcXKRupaBuk2ahrqOgnpZfVFKUmBefX5SSChJ3S8wpTgWKF2ckFqQC+RqG5joKhpo6CrUK5AIuBjCQOQChBRwg9Ad7CM0AFReB0hJQeQ4o/QOmDgo4oOoUoPISMP1QPgPM/P1Q+6DyMg4AUEsDBC0AAAAIAAAAIQCEMRJU//////////8JABQAYXJyXzEubnB5AQAQAMAEAAAAAAAAkAEAAAAAAACd0r1LQmEUBvC3hpCmFitauvThNXCoKalQIzIwCh0cWtJb90pD9KERQQgX+geEaK+hj6VoimiyCAInh6BBihtEaBEELQ4VWc9zA1+ooLP8OM85dzn3XR+PjoUnasSyWFV1IzWdVPsUdSDhVT2KmphPLiW1udh8Ujc+86A2mzIqeWpGWzAqvbun16N4uzxKWvlv1YtfK++r1i5L6oP+LzZpIATjw3Skei5GoYl5+Onyy3gJZq5hwws0r2C4wL1HKG5obBte0BA0F+kd8yjV6QEVTVShLVLeShul3EkdkrVSL2gdffVV7bmn4THdowtTVOd3zC3mGWje76B/p+lduAbNInJzjrmT+QPyrHGEXIWBLWhGYFZnvsJ+g/sB6ojD/CRUYrCbuUUzGizauWbf54eS391fe0X6TO17l6V5WbKD79FF7XfQSdurNe28DXfyH8Bm+rYPc/QIigjmwkVLyK1cAffNw8NT2HAOnwswfsa9E2jdFvgffHSI+mG2nw7wvwxyzlxw78c7W9Ld7D3ru/8AUEsDBC0AAAAIAAAAIQDO+Gde//////////8JABQAYXJyXzIubnB5AQAQAJgBAAAAAAAArQAAAAAAAACb7BfqGxDJyFDGUK2eklqcXKRupaBuk2ahrqOgnpZfVFKUmBefX5SSChJ3S8wpTgWKF2ckFqQC+RrGpjoKhpo6CrUK5AIuBjAQc4DQMgcgtACUzwKlP9hDaA0o/8F+CM0AVa8EFeeB8uWgfBEoXwLKF4LSClBxDij/B9R8GPgBNZ8Dqk4Bph/Kl4LyJaB8EZj9UFoJKs4Acy/U/A9Qc1mg8opQeQEoXwbKFzsAAFBLAwQtAAAACAAAACEA1RTANv//////////CQAUAGFycl8zLm5weQEAEABACQAAAAAAAJ4CAAAAAAAAndVbSBRRGMDxU6iUSNiVKIkpqtXaajONrTadICQKzYKguyu50kOorWUXicbI1wiCMBIausAGUVJRYFT7sEsGBkYW9SITvVj5IOSDgUS233+CObgqnpcf32VnZ745M3OtYl955YFpqkk1+2oijceivs2GL1Qb9PkNX2199FS0uq6qPloT+Zcvqz7RGBnNNx6vboiMxvkbiv1GsMBvXDCmurJVauWUirMxG+dgFuZqfYtwFo6UiNNLvcd1j5Ohyf8cbBUr0MZCVHgJE5fFXgzfEq9gpp3SConqPfmrmEd+Jj5+KJ4VrXb8Tv4l8Q28Tv4Vpl09JePXWYEGOc4OjNWLJvEDzK0Tu4gzTqYMDPak7Pkphr+J6gvxW9EcEI1PYu4P+pRT4j3f/jTqfY5WH9Ty7tLnMFE9XeyMfR7hPaUe7UpxENVe0dJ0djPnrWjSHyLewnHJW9u8fQaxWkt9HQbQjyvoW4XkzUJt/vr16vdj7Lz5pEP2ZZtoxtEm/wHvieq+GH9EHLXEMlyCA9iJISxqEe9eTOkkkint16LzTrSei0Yf8TPqSVG1Jr1zsVZr8yzwzut/nE+8Uo77Mcb14xFRteBN3Ek9jPtj7vOLw8w1S4vd99kM7f01rN0PfU12X7uOpLnfQ2meP543cz3zYG7KneMaMc5+VOj2qyKsou+w2IHWUfb5Id6f5A3yHfwu74zYdtobDxGbTWI7JqgniCf7nkzTZ899I/ezSDQ2ivFd5LeLdoXoBOkrp/77tlh8Rxwi7hfVJsmrBdT/kF9O3Nsp//dLtJ6KZncn+4/6V+I++jJfcP3ud9Ldd+731P0Oz9PqWVp9/PlMuHrPyXG6z4sjzTznxF0Yw8+Yg2oxzmffLCVeiHlafpk3P9XzHl1/AVBLAwQtAAAACAAAACEAh7skUP//////////CQAUAGFycl80Lm5weQEAEADQAQAAAAAAAMAAAAAAAAAAm+wX6hsQychQxlCtnpJanFykbqWgbpNmoa6joJ6WX1RSlJgXn1+UkgoSd0vMKU4FihdnJBakAvkaJkY6CoaaOgq1CuQCLgYwEHOA0DIHILQAlM8CpVWg4h/sIbQGVPzBfgitCuUzQNUpQfk8UL4clC8C5UtA+VJQvhCUrwDlc0D5P6D2qUHFYUANJg+1XxnK54CqU4DyhaB8KShfAsoXgbkPSivBzIfyH0Dt/QA1XwUqzgJVpwjlC0D5MlC+2AEAUEsDBC0AAAAIAAAAIQAJKgKl//////////8JABQAYXJyXzUubnB5AQAQAAALAAAAAAAAIAMAAAAAAACd1FtIVEEYwPEpLLpBZnYPXEvcCjHTorJ1PYGVUNoaWUplK+1KUOS2RhQqnNLsZhZmeOnmSwZRYD0VKRyCqJfKh5AKgqUglp72QUKoh9Tvf4IzuQnNy49vzjDzzXdm5npxaZGvfJI6qWrdgWDNobA71+X2VG1wZ7jcVdXhE+HKYwerw4HgaP/WyqM1wZH+msOVoeBIvGJtdoZrw8oMV73rf9sMNdrMsvwxQ+WigYl7RcV3g9hPHEO1STQN9Di17NjLPJuJ88c0T/WOaS3CXNwpqimiMV0099Ofg5PPioEz4i1sxCYswD4cxj8t6lXjtgGv04hzXPtzyatKtC5izXP2iT7RqMCr9P+Zd6KmjyOPpG6ZpxQTRNN2CW7DPVjXre1/ovXGb2bqM5mvUFRZxBdEQ4nWPr7n0e8lVvMwEedoLsEknIVzqW86LseVmMa4VHSj3b/MOY+ar62TpOVlxwswWXzRIA5ga6OYhm/pX0X8jTiKsRDnsZp5iT/gDpx2nHUYVxaa4P/ZLaKdX6095P6sIJ9PxJnEyViMHgyjWoQLnf/jr3ra9bb/R4q4sV/OR62omvEUpvdzXomPEV8i7usQ72EnFmJ6p7gF39N/qyNO/fQ6/fseGAseyzw/eLdKJTbXYYpo5DIuQ7S+9k5w//X3KM79T66j7rXiWnTRH8BZuBsX1mvr2+ck+u/zor2HkfOvZJ83sE50nRb9faJxhPgy3xtFZWWTf5Zo5GC2U2u9MzbXkP8Q+Uwm/uV1Oowz8p1xgvO9UKxvrkbysFjHzGRcjnN94yD3EkP42k+dMYauCsYdELe3ig14D1/ibHyCHmzCpTfFwS4xD9vwAbbgOfR3afVS+Y66/FW/Ye18yDjzXY/4Btvxdg/z3Je4jbgAp97nnWkRO66IR/FOM3kTH0YfBkSjQ94B4zt+RhOjvBeDxB95b+72a/scirPfgTj9jL/m4/9jdxHng9hXwjkhtvjuL9bvv3Y+7XxiWt1jju/mF+r9FB9R38XU9yf9n3Em/+Mx40K7yJP8esk3i/6IvS9bO+8S7f7ZbUirW7z3Jeb9DVBLAwQtAAAACAAAACEATeMPlf//////////CQAUAGFycl82Lm5weQEAEAAoAgAAAAAAANIAAAAAAAAAnc5PC8FwHMfxKYclB0lrSfqN2W9mKUlJipMbuTg4aTE5yLTJRR6FB8RD8RB2dPRn7z0B38un16dvfb+32WI6X2aUs3KRGz9ah3Ig5HDbl66Q2yA8hd5hFYQb/9tPvH3kf/po5x39j+1e1xWdpiuu4t/JKb/RxklWHkkWcJs06LO4RZr08ShJm/55T7KBHfYUskafx1Vcwjou4yIWWMUuWad/8UeT3krvMhb9i//qWGVP4CIuYx2XcBXncS29gx3yyT8S2+zF3Dfps/QGLuAK1h5vUEsDBC0AAAAIAAAAIQDtHlGP//////////8JABQAYXJyXzcubnB5AQAQAMANAAAAAAAAmQMAAAAAAACt1llIVFEcx/FTD1EWYhgVRTVINVpW0sZYMTO02iYVRfWQjua4tBnaRhacIMqGHlrVbGEKH6ywRM2iIqYVn0LaIHpoKKmwBaMCCWn9f29wTw0O1X358PvfM+eeOfecM3Mwfcn8Bcu7qE2qxJnjL15Z5JzkcE7JdTmTHc7cwqINRVnrMguLcvw/6jOz1hT7v9eL87PW+7/nxAnjkh2upGTHdsffXjHqx1Va6vlpV3TvEd/sFuuo3yDHkK+it0BszhPTyFswlC92J6eRg7k/1b0bJA/CVNHbUi8OlByK5f5XqeshZNXsVv90WZ83jbL9h0OMAwfhCXyCBViF9Yf+0/hj6Kc7fqS/Doz32Nv1srevPi3zGcAZoirH19SvkN3khtPG89oMX0Xnvf3Sz9YD4m3yHaynfp/8GD/tj/D8sNtebzeea7VTncx/lPUvF2Q+xjfKek3HeDHUD7tQTxC1p5H9M419Mh2tPFUMYxB9XvIM2mWKtSvYdz7qWaLOEONo10ZWVrs0njOHfq2MCvVcxks7PVvMq5LvkyGqBPIWcg+8WWVvP4VcWCHmlIujyT5chNlYgq3lEd6/+Z7NddFh93CZ9JOBa3EA1uI5nIjHy+zzF2RefNZ8GfMZmsV451En9zwp83ESs0U1EpOwBlfRLo/82xXt+fWvF/2MCMg43vG70YSbqD8iV5I1+VLA2H/hvxy3WY/UT4exPmTd6DGyf9Vy9rFlNg4XvcNwM/WlfE71xm4Yh10x1mN/fry9/e2jzAdWYDM24XN8jYOPGf1HOufN+31t9/URzqNluJZzah+5kvMrhXom+jm/9nHuNHGeuDCF88aBinYhzh8v7fRk7luOpT6Rdql8bgKm2uttq3EV80eOI7eTU7CCuov8ahf7n/839/AWuvmfsxNPYaCUc65GfIvn8JmoGshBfE89XNPJ/jUN/3mf3NXM8w7OKXIltmAA19GuiayHM44kHEp9DHkEJiLttWTdXifr44vorRH1A+pnRHURr1EvqTP2f2fzYNat7885vJDfg43kz7iY+nvyWexVFmH+I13R/j+MMM4Il3bXyny9PC/zUiDZ6xJDo7jvJaeJaiqqBBzGe3Ha35ceaX/Peqjt/alq1kM6lmEYW7ESF+PlHUb/1voZ/ef1o5PJo2zjcbRcZ7+IjlYx/FQMNYrBd9Rf0P6hqK5uE/NxAa4vEX3kvZhIvZr863zshwOwj1Hvbxjr+QZQSwMELQAAAAgAAAAhAB+Ll97//////////wkAFABhcnJfOC5ucHkBABAAQAIAAAAAAADWAAAAAAAAAJ2OzQoBURhAR1lIFpImSbp+Zu7gUhYkKVZ2ZGNhpYkrC6EZ2chTeCAexSPM0tLPnHkB3+Z0TrfvfrfpfDJbxIyzcZFr7a882RdysOlJJeTm4J08d788eGv97WN35+tP97fuUX/c6XSVaNeUuIp/J2n8xhyFLDxCpvEWLNHjeANW6cEwpEN/3kNaeJ13BizTU3gRz+I5PI9ncIEncAUr9Bd31Oh29C9j01/cV4n2RHuhoGfwPJ7Ds3gRT+FNWI7+xevQoj+5U9IdesBdVXqcXsLTeAE3H29QSwMELQAAAAgAAAAhAIHm1R7//////////wkAFABhcnJfOS5ucHkBABAAgA4AAAAAAAAJBAAAAAAAAJ3Xf0iVVxzH8ScZa5iMfifTtafGuuWknJm0O7veRUtJDLcIsi75Y/eqWPnj2kwY1alsmW1mqdGahdP900XBapTQr4f2R4Nt4WKLxoIuUWBmmwxh+6ON1b7vIzwHL8Gef158vuf4/DjnPMfntq1dn19QOMmqtz72BEN1H4Y9XtuTVbbck2p7yqrD28MlVUXV4WDoWX11yda60NN6XUVJTehpXrgsM9VevijV3mn/3yPeenasbcv+T+eoGCF7cD120L6APEz+6aB4qklsJzvN9CcPkG+TS/G7L8Qo9nWKI+RRnEM9H4M4fgz6Js5R38RZH2PkJzgUo/+Qkem/64Dcxw0cwFIMYCM2YxWOXyfW/ZvZ0EljvDNE/zJcyvnJ6m3MpL/orOyX/KboFIn+HPSJyqa9Ejfwd9ZsTMLXcS5OxRk4D2eKiR3i43bmmXyHfIL8gFxLjjtmXEef9zV3Xen6q2gbdX3EmndTo722T8anGZNFC1UT7qU+AzMwd4vYVMm8kVvJNtZgAe3HsWGf+C16MYLTG1lv5FSMp/7VR5y/XhzEUby9g/ex3t3PL/obL4lRfIi38EfRuo8jorNHVOkRMYjJEcaPXEheRf4Ed1K3UpjPhcZ6eAMX4CL6eZD6nd2iTzEvuIF6J86l3rpLzKJeXCX21ohD28QusqqmHzkZK6h38xwjPNdVPIEdtPeR/yD36+c316d5mOt2zMjmuo+1T8Y4XyLv5d/6/wb5Iv5C/SR5mLyu3Xj/xoz70Xk0xnuo+yVynvmYjNNwlrH/vMy8yD6g8k6LnaeZd/wM9+IU9NI/g2yx747vv28h2VpCe6bRL138mfEItLnH6wpuxAw8gA1o+fAdzOb5VnAd2pV2JfUVxvib/2/M+sSqC2fkPKWi/6TotFOvxOvUN5G7texDYTy6X/yeHMAozsd+HCjnOdDRlrlzcYj9i3oT/sN3ya1DYsGnYoQcTw7Qzya/gs6X4m94Fu+Kak63eJP6fep/knN7xVpMENU1XE29otfVXzX0utfz+PeLXvcvYRy+aNTJ2XzHPToifoNVGMCbuAezjhjrxzxifdeYxwdynqnovC+2kgfJCv3U+0W1o0d8F+eJ1iTyTHI59qC3R9+/MX46v2C0a/W+8+Q5z/W894mjpUXOu/kw84sp+DXtNrmbfKrFuM8E/Mvnruv1Yc6/bo8z/s4cD625jmR/9v/Od+I9vgcv8714iTo656n/gBH62/nMax7vH/NcjLae/wK3Ufz1uLgbu/AGluOUz8U0cgMOBrjeJtbhRq5TSMYu2rvonybZCZ6T51wjWnGi4xHVYepF9Euhvp36ZH7HXON3ThJ5Fi7G87R7yYn6908O45HL+5Prrissfs/dL5qT/S9QSwECLQMtAAAACAAAACEASixbRnkAAAAIAQAACQAAAAAAAAAAAAAAgAEAAAAAYXJyXzAubnB5UEsBAi0DLQAAAAgAAAAhAIQxElSQAQAAwAQAAAkAAAAAAAAAAAAAAIABtAAAAGFycl8xLm5weVBLAQItAy0AAAAIAAAAIQDO+GderQAAAJgBAAAJAAAAAAAAAAAAAACAAX8CAABhcnJfMi5ucHlQSwECLQMtAAAACAAAACEA1RTANp4CAABACQAACQAAAAAAAAAAAAAAgAFnAwAAYXJyXzMubnB5UEsBAi0DLQAAAAgAAAAhAIe7JFDAAAAA0AEAAAkAAAAAAAAAAAAAAIABQAYAAGFycl80Lm5weVBLAQItAy0AAAAIAAAAIQAJKgKlIAMAAAALAAAJAAAAAAAAAAAAAACAATsHAABhcnJfNS5ucHlQSwECLQMtAAAACAAAACEATeMPldIAAAAoAgAACQAAAAAAAAAAAAAAgAGWCgAAYXJyXzYubnB5UEsBAi0DLQAAAAgAAAAhAO0eUY+ZAwAAwA0AAAkAAAAAAAAAAAAAAIABowsAAGFycl83Lm5weVBLAQItAy0AAAAIAAAAIQAfi5fe1gAAAEACAAAJAAAAAAAAAAAAAACAAXcPAABhcnJfOC5ucHlQSwECLQMtAAAACAAAACEAgebVHgkEAACADgAACQAAAAAAAAAAAAAAgAGIEAAAYXJyXzkubnB5UEsFBgAAAAAKAAoAJgIAAMwUAAAAAA=="}');
CREATE INDEX ix_rounds_player_id ON rounds (player_id);
CREATE UNIQUE INDEX one_live_shoe_a_table ON shoes (player_id, game_id, currency, mode) WHERE retired_at IS NULL;
CREATE UNIQUE INDEX one_open_round_a_table ON rounds (player_id, game_id, currency, mode) WHERE finished_at IS NULL;
CREATE UNIQUE INDEX one_house_account_of_a_kind ON accounts (kind, currency, mode) WHERE player_id IS NULL;
CREATE INDEX ix_transfers_credit_account_id ON transfers (credit_account_id);
CREATE INDEX ix_transfers_debit_account_id ON transfers (debit_account_id);
CREATE TRIGGER transfers_never_update BEFORE update ON transfers BEGIN SELECT RAISE(ABORT, 'transfers is append-only'); END;
CREATE TRIGGER transfers_never_delete BEFORE delete ON transfers BEGIN SELECT RAISE(ABORT, 'transfers is append-only'); END;
CREATE TRIGGER rule_versions_never_update BEFORE update ON rule_versions BEGIN SELECT RAISE(ABORT, 'rule_versions is append-only'); END;
CREATE TRIGGER rule_versions_never_delete BEFORE delete ON rule_versions BEGIN SELECT RAISE(ABORT, 'rule_versions is append-only'); END;
CREATE INDEX rounds_to_search ON rounds (id, mode, game_id, currency);
CREATE INDEX void_rounds ON rounds (id) WHERE voided_at IS NOT NULL;
CREATE INDEX ix_chip_grants_player_id ON chip_grants (player_id);
CREATE INDEX chips_still_held ON chip_grants (expires_at) WHERE held > 0;
CREATE UNIQUE INDEX one_chip_a_round ON transfers (round_id, kind) WHERE event_index IS NULL;
CREATE INDEX ix_audit_log_subject ON audit_log (subject);
CREATE TRIGGER audit_log_never_update BEFORE UPDATE ON audit_log BEGIN SELECT RAISE(ABORT, 'audit_log is append-only'); END;
CREATE TRIGGER audit_log_never_delete BEFORE DELETE ON audit_log BEGIN SELECT RAISE(ABORT, 'audit_log is append-only'); END;
CREATE TRIGGER audit_log_never_replace BEFORE INSERT ON audit_log WHEN NEW.id IN (SELECT id FROM audit_log) BEGIN SELECT RAISE(ABORT, 'audit_log is append-only'); END;
CREATE INDEX open_rounds ON rounds (mode, id) WHERE finished_at IS NULL;
CREATE INDEX rounds_of_a_wallet ON rounds (player_id, currency, finished_at, id);
CREATE INDEX ix_tokens_player_id ON tokens (player_id);
CREATE INDEX answers_still_kept ON answers (created_at) WHERE length(answer_zlib) > 0;
COMMIT;

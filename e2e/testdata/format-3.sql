PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE sagakit_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sagakit_migrations VALUES(1,0,1,'2027-01-04 16:37:23');
INSERT INTO sagakit_migrations VALUES(2,1,1,'2027-01-04 16:37:23');
INSERT INTO sagakit_migrations VALUES(3,2,1,'2027-01-04 16:37:23');
INSERT INTO sagakit_migrations VALUES(4,3,1,'2027-01-04 16:37:23');
CREATE TABLE sagakit_records (
    seq      INTEGER PRIMARY KEY,
    id       TEXT    NOT NULL,
    owner    TEXT    NOT NULL,
    version  INTEGER NOT NULL,
    attempts    INTEGER NOT NULL,
    flow     TEXT    NOT NULL,
    kind     TEXT    NOT NULL,
    target   TEXT    NOT NULL,
    due      INTEGER NOT NULL,
    holder   INTEGER NOT NULL,
    crashes  INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    error    TEXT    NOT NULL,
    trace    TEXT    NOT NULL,
    body     TEXT    NOT NULL
, priority INTEGER NOT NULL DEFAULT 0, grouped TEXT NOT NULL DEFAULT '') STRICT;
INSERT INTO sagakit_records VALUES(1,'01MBGS02YBMKM5DX52SWVB','trip',4,0,'','','',0,0,0,0,'','','{"state":{"status":"aborted","reason":"hotel_rejected","shortForm":true,"order":"parallel","endsAt":"2028-01-04T16:37:23.531Z","updatedAt":1799080643535,"legs":[{"id":"flight","kind":"flight","code":"aborted","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-DX52SWVB-1"},{"id":"hotel","kind":"hotel","code":"FULL","suffix":"2","essential":true,"want":"released","seq":1,"standing":"released","end":"rejected","reason":"no places are left"}],"changes":[{"state":"failed","reason":"hotel_rejected","at":1799080643531}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel"]}]},"ended":true}',0,'');
INSERT INTO sagakit_records VALUES(2,'01MBGS02YBMKM5DX52SWVB-1','flight',4,2,'01MBGS02YBMKM5DX52SWVB','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830616643,"leg":{"kind":"flight"},"reference":"SBX-DX52SWVB-1"}',0,'cvjs9m');
INSERT INTO sagakit_records VALUES(3,'01MBGS02YBMKM5DX52SWVB-2','hotel',2,1,'01MBGS02YBMKM5DX52SWVB','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"rejected","generation":1,"seq":1,"watchUntil":1830616643,"leg":{"kind":"hotel"},"reason":"no places are left"}',0,'1nmq42c');
INSERT INTO sagakit_records VALUES(4,'01MBGS02YGMH13CT5F91XV','trip',5,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","shortForm":true,"order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799080643540,"legs":[{"id":"flight","kind":"flight","code":"confirmed","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-CT5F91XV-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-CT5F91XV-2"}],"changes":[{"state":"done","at":1799080643536,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-CT5F91XV-P"}}]},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","confirmed"],["hotelCode","H"]]}',0,'');
INSERT INTO sagakit_records VALUES(5,'01MBGS02YGMH13CT5F91XV-p','payment',5,2,'01MBGS02YGMH13CT5F91XV','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-CT5F91XV-P"}',0,'');
INSERT INTO sagakit_records VALUES(6,'01MBGS02YGMH13CT5F91XV-1','flight',2,1,'01MBGS02YGMH13CT5F91XV','','',4952680643538,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-CT5F91XV-1"}',2,'1jkicik');
INSERT INTO sagakit_records VALUES(7,'01MBGS02YGMH13CT5F91XV-2','hotel',2,1,'01MBGS02YGMH13CT5F91XV','','',4952680643539,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-CT5F91XV-2"}',2,'1b6a7fz');
INSERT INTO sagakit_records VALUES(8,'01MBGS02YNFW4D60ZG61QQ','trip',5,1,'','','',0,0,0,0,'','','{"state":{"status":"completed","shortForm":true,"order":"parallel","fixedEnd":true,"endsAt":"2027-01-04T16:37:24.541074Z","updatedAt":1799080644548,"legs":[{"id":"flight","kind":"flight","code":"completed","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-60ZG61QQ-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-60ZG61QQ-2"}],"changes":[{"state":"done","at":1799080643541}]},"ended":true}',0,'');
INSERT INTO sagakit_records VALUES(9,'01MBGS02YNFW4D60ZG61QQ-1','flight',2,1,'01MBGS02YNFW4D60ZG61QQ','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1799080644,"leg":{"kind":"flight"},"reference":"SBX-60ZG61QQ-1"}',2,'gd1bam');
INSERT INTO sagakit_records VALUES(10,'01MBGS02YNFW4D60ZG61QQ-2','hotel',2,1,'01MBGS02YNFW4D60ZG61QQ','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1799080644,"leg":{"kind":"hotel"},"reference":"SBX-60ZG61QQ-2"}',2,'1b6a7fz');
INSERT INTO sagakit_records VALUES(11,'01MBGS03ZBZC5AAPSVRX0A','trip',9,0,'','','',0,0,0,0,'','','{"state":{"status":"cancelled","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","endsAt":"2028-01-04T16:37:24.587Z","updatedAt":1799080644603,"legs":[{"id":"flight","kind":"flight","code":"cancelled","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-APSVRX0A-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-APSVRX0A-2"}],"changes":[{"state":"done","at":1799080644587,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-APSVRX0A-P","refundDecided":true}}],"cancellation":{"refundDecided":true},"refunds":[{"suffix":"r5yn3","charge":"p","amount":45000,"state":"made","seq":1,"reference":"SBX-RX0A-R5YN3"}],"settlements":[{"legs":["flight","hotel"]}]},"ended":true}',0,'');
INSERT INTO sagakit_records VALUES(12,'01MBGS03ZBZC5AAPSVRX0A-p','payment',6,2,'01MBGS03ZBZC5AAPSVRX0A','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-APSVRX0A-P"}',0,'');
INSERT INTO sagakit_records VALUES(13,'01MBGS03ZBZC5AAPSVRX0A-1','flight',4,2,'01MBGS03ZBZC5AAPSVRX0A','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830616644,"leg":{"kind":"flight"},"reference":"SBX-APSVRX0A-1"}',0,'1xcsf5z');
INSERT INTO sagakit_records VALUES(14,'01MBGS03ZBZC5AAPSVRX0A-2','hotel',4,2,'01MBGS03ZBZC5AAPSVRX0A','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830616644,"leg":{"kind":"hotel"},"reference":"SBX-APSVRX0A-2"}',0,'1b6a7fz');
INSERT INTO sagakit_records VALUES(15,'01MBGS03ZJ4C8W943QCPQ5','trip',8,0,'','','',1799081544600,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","endsAt":"2028-01-04T16:37:24.594Z","updatedAt":1799080644602,"legs":[{"id":"flight","kind":"flight","code":"flagged","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-943QCPQ5-1"},{"id":"hotel","kind":"hotel","code":"NOCANCEL","suffix":"2","essential":true,"want":"released","seq":2,"standing":"confirmed","problem":"the cancellation was refused: this booking cannot be cancelled","reference":"SBX-943QCPQ5-2"}],"changes":[{"state":"done","at":1799080644594,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-943QCPQ5-P"}}],"cancellation":{},"waits":[{"for":"cancellation","of":"2","since":1799080644600}]},"deadlines":[{"name":"attention","at":1799081544600}]}',0,'');
INSERT INTO sagakit_records VALUES(16,'01MBGS03ZJ4C8W943QCPQ5-p','payment',5,2,'01MBGS03ZJ4C8W943QCPQ5','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-943QCPQ5-P"}',0,'');
INSERT INTO sagakit_records VALUES(17,'01MBGS03ZJ4C8W943QCPQ5-1','flight',4,2,'01MBGS03ZJ4C8W943QCPQ5','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830616644,"leg":{"kind":"flight"},"reference":"SBX-943QCPQ5-1"}',0,'6gy0n5');
INSERT INTO sagakit_records VALUES(18,'01MBGS03ZJ4C8W943QCPQ5-2','hotel',4,2,'01MBGS03ZJ4C8W943QCPQ5','','',0,0,0,0,'','','{"want":"released","known":"confirmed","problem":"the cancellation was refused: this booking cannot be cancelled","generation":2,"seq":2,"watchUntil":1830616644,"leg":{"kind":"hotel"},"reference":"SBX-943QCPQ5-2"}',0,'1y0p10x');
INSERT INTO sagakit_records VALUES(19,'01MBGS03ZBZC5AAPSVRX0A-r5yn3','payment',2,1,'01MBGS03ZBZC5AAPSVRX0A','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"amount":45000,"currency":"EUR","refunds":"01MBGS03ZBZC5AAPSVRX0A-p","reference":"SBX-RX0A-R5YN3"}',0,'');
INSERT INTO sagakit_records VALUES(20,'01MBGS03ZZVW5JCSE91631','trip',8,0,'','','',1799081546705,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","endsAt":"2028-01-04T16:37:24.607Z","updatedAt":1799080646705,"legs":[{"id":"flight","kind":"flight","code":"refunding","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-CSE91631-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-CSE91631-2"}],"changes":[{"state":"done","at":1799080644607,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-CSE91631-P","refundDecided":true}}],"cancellation":{"refundDecided":true},"refunds":[{"suffix":"r5yn3","charge":"p","amount":45000,"state":"sent"}],"settlements":[{"legs":["flight","hotel"]}],"waits":[{"for":"refund","of":"r5yn3","since":1799080646705}]},"deadlines":[{"name":"attention","at":1799081546705}]}',0,'');
INSERT INTO sagakit_records VALUES(21,'01MBGS03ZZVW5JCSE91631-p','payment',6,2,'01MBGS03ZZVW5JCSE91631','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-CSE91631-P"}',0,'');
INSERT INTO sagakit_records VALUES(22,'01MBGS03ZZVW5JCSE91631-1','flight',4,2,'01MBGS03ZZVW5JCSE91631','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830616644,"leg":{"kind":"flight"},"reference":"SBX-CSE91631-1"}',0,'1u3fqmi');
INSERT INTO sagakit_records VALUES(23,'01MBGS03ZZVW5JCSE91631-2','hotel',4,2,'01MBGS03ZZVW5JCSE91631','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830616644,"leg":{"kind":"hotel"},"reference":"SBX-CSE91631-2"}',0,'1b6a7fz');
INSERT INTO sagakit_records VALUES(24,'01MBGS04044C72NKMSFYEF','trip',7,0,'','','',1799081546708,0,0,0,'','','{"state":{"status":"cancelling","reason":"flight_cancelled","shortForm":true,"order":"parallel","endsAt":"2028-01-04T16:37:24.612Z","updatedAt":1799080646710,"legs":[{"id":"flight","kind":"flight","code":"noticed","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"withdrawn","reference":"SBX-NKMSFYEF-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-NKMSFYEF-2"},{"id":"car","kind":"car","code":"C","suffix":"3","want":"released","seq":1,"standing":"confirmed","reference":"SBX-NKMSFYEF-3"}],"changes":[{"state":"done","at":1799080644612}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel","car"]}],"waits":[{"for":"cancellation","of":"3","since":1799080646708}]},"deadlines":[{"name":"attention","at":1799081546708}]}',0,'');
INSERT INTO sagakit_records VALUES(25,'01MBGS04044C72NKMSFYEF-1','flight',4,2,'01MBGS04044C72NKMSFYEF','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"withdrawn","generation":2,"seq":2,"watchUntil":1830616644,"leg":{"kind":"flight"},"reference":"SBX-NKMSFYEF-1"}',0,'1u1b7kl');
INSERT INTO sagakit_records VALUES(26,'01MBGS04044C72NKMSFYEF-2','hotel',4,2,'01MBGS04044C72NKMSFYEF','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830616644,"leg":{"kind":"hotel"},"reference":"SBX-NKMSFYEF-2"}',0,'1b6a7fz');
INSERT INTO sagakit_records VALUES(27,'01MBGS04044C72NKMSFYEF-3','car',3,1,'01MBGS04044C72NKMSFYEF','','',1799080646708,0,0,0,'','','{"want":"released","known":"confirmed","generation":2,"seq":1,"watchUntil":1830616644,"leg":{"kind":"car"},"reference":"SBX-NKMSFYEF-3"}',0,'h5qmxz');
INSERT INTO sagakit_records VALUES(28,'01MBGS0407MSNMGBEECZ5Y','trip',6,0,'','','',4952680646701,0,0,0,'','','{"state":{"status":"confirmed","order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799080646701,"legs":[{"id":"flight","kind":"flight","code":"changing","suffix":"1","essential":true,"price":20000,"terms":{"fees":[{"fee":1250}]},"wave":2,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-GBEECZ5Y-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"price":25000,"terms":{"fees":[]},"droppedBy":1,"wave":-1,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-GBEECZ5Y-2"},{"id":"hotel-2","kind":"hotel","code":"H","suffix":"bkgfg","essential":true,"price":30000,"terms":{"fees":[]},"addedBy":1,"wave":-1}],"changes":[{"state":"done","at":1799080644615,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-GBEECZ5Y-P"}},{"state":"booking","at":1799080646701,"key":"2kfC9FCk+dU42G1gDVUUmg==","fingerprint":"Th38CTsZYMQw54+VyAiXBg==","charge":{"suffix":"phw23","amount":30000,"want":"held"}}]},"deadlines":[{"name":"booking","at":4952680646701}],"keys":[["flightCode","changing"],["hotelCode","H"]]}',0,'');
INSERT INTO sagakit_records VALUES(29,'01MBGS0407MSNMGBEECZ5Y-p','payment',5,2,'01MBGS0407MSNMGBEECZ5Y','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-GBEECZ5Y-P"}',0,'');
INSERT INTO sagakit_records VALUES(30,'01MBGS0407MSNMGBEECZ5Y-2','hotel',2,1,'01MBGS0407MSNMGBEECZ5Y','','',4952680644618,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-GBEECZ5Y-2"}',2,'1b6a7fz');
INSERT INTO sagakit_records VALUES(31,'01MBGS0407MSNMGBEECZ5Y-1','flight',2,1,'01MBGS0407MSNMGBEECZ5Y','','',4952680644618,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-GBEECZ5Y-1"}',2,'1ct6vmv');
INSERT INTO sagakit_records VALUES(32,'01MBGS040C8511CFJBNEV7','trip',7,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799080644629,"legs":[{"id":"flight","kind":"flight","code":"disrupted","suffix":"1","essential":true,"price":20000,"terms":{"fees":[{"fee":1250}]},"wave":2,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-CFJBNEV7-1"},{"id":"hotel","kind":"hotel","code":"CLOSED","suffix":"2","essential":true,"price":25000,"terms":{"fees":[]},"wave":-1,"want":"released","seq":2,"standing":"released","end":"withdrawn","reference":"SBX-CFJBNEV7-2"}],"changes":[{"state":"done","at":1799080644621,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-CFJBNEV7-P"}}]},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","disrupted"]]}',0,'');
INSERT INTO sagakit_records VALUES(33,'01MBGS040C8511CFJBNEV7-p','payment',5,2,'01MBGS040C8511CFJBNEV7','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-CFJBNEV7-P"}',0,'');
INSERT INTO sagakit_records VALUES(34,'01MBGS040C8511CFJBNEV7-2','hotel',4,2,'01MBGS040C8511CFJBNEV7','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"withdrawn","generation":2,"seq":2,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-CFJBNEV7-2"}',0,'1vrq6hu');
INSERT INTO sagakit_records VALUES(35,'01MBGS040C8511CFJBNEV7-1','flight',2,1,'01MBGS040C8511CFJBNEV7','','',4952680644624,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-CFJBNEV7-1"}',2,'1smfxeu');
INSERT INTO sagakit_records VALUES(36,'01MBGS040NT1G0QS006ZWE','trip',4,0,'','','',1799081546704,0,0,0,'','','{"state":{"status":"aborting","reason":"customer_cancelled","shortForm":true,"order":"sequential","endsAt":"2028-01-04T16:37:24.629Z","updatedAt":1799080646704,"legs":[{"id":"flight","kind":"flight","code":"aborting","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-QS006ZWE-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"wave":1,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-QS006ZWE-2"},{"id":"car","kind":"car","code":"SILENT","suffix":"3","wave":2,"want":"released"}],"changes":[{"state":"undoing","reason":"customer_cancelled","at":1799080644629}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel","car"]}],"waits":[{"for":"cancellation","of":"3","since":1799080646704}]},"deadlines":[{"name":"attention","at":1799081546704}]}',0,'');
INSERT INTO sagakit_records VALUES(37,'01MBGS040NT1G0QS006ZWE-1','flight',2,1,'01MBGS040NT1G0QS006ZWE','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830616644,"leg":{"kind":"flight"},"reference":"SBX-QS006ZWE-1"}',2,'152p1cm');
INSERT INTO sagakit_records VALUES(38,'01MBGS040QM8W73YMSB8DS','trip',4,0,'','','',4952680644631,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799080646683,"legs":[{"id":"flight","kind":"flight","code":"capturing","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-3YMSB8DS-1"},{"id":"hotel","kind":"hotel","code":"SLOW","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-3YMSB8DS-2"}],"changes":[{"state":"booking","at":1799080644631,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":1,"standing":"held","reference":"SBX-3YMSB8DS-P"}}]},"deadlines":[{"name":"booking","at":4952680644631}],"keys":[["flightCode","capturing"],["hotelCode","SLOW"]]}',0,'');
INSERT INTO sagakit_records VALUES(39,'01MBGS040QM8W73YMSB8DS-p','payment',4,1,'01MBGS040QM8W73YMSB8DS','','',1799080646683,0,0,0,'','','{"want":"confirmed","known":"held","generation":2,"seq":1,"amount":45000,"currency":"EUR","reference":"SBX-3YMSB8DS-P"}',0,'');
INSERT INTO sagakit_records VALUES(40,'01MBGS040NT1G0QS006ZWE-2','hotel',2,1,'01MBGS040NT1G0QS006ZWE','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830616644,"leg":{"kind":"hotel"},"reference":"SBX-QS006ZWE-2"}',2,'1b6a7fz');
INSERT INTO sagakit_records VALUES(41,'01MBGS040QM8W73YMSB8DS-1','flight',2,1,'01MBGS040QM8W73YMSB8DS','','',4952680644634,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-3YMSB8DS-1"}',2,'yn0tdv');
INSERT INTO sagakit_records VALUES(42,'01MBGS040QM8W73YMSB8DS-2','hotel',86,43,'01MBGS040QM8W73YMSB8DS','','',4952680646683,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-3YMSB8DS-2"}',2,'zopyh');
INSERT INTO sagakit_records VALUES(43,'01MBGS040NT1G0QS006ZWE-3','car',93,46,'01MBGS040NT1G0QS006ZWE','','',1799080646704,0,0,0,'','','{"want":"released","known":"pending","generation":2,"watchUntil":1830616644,"leg":{"kind":"car"}}',0,'1kf0lxm');
INSERT INTO sagakit_records VALUES(44,'01MBGS061BP36JR54S1230','trip',1,0,'','','',4952680646699,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799080646699,"legs":[{"id":"flight","kind":"flight","code":"authorizing","suffix":"1","essential":true},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"details":{"beds":2}}],"changes":[{"state":"booking","at":1799080646699,"charge":{"suffix":"p","amount":45000,"want":"held"}}]},"deadlines":[{"name":"booking","at":4952680646699}],"keys":[["flightCode","authorizing"],["hotelCode","H"]]}',0,'');
INSERT INTO sagakit_records VALUES(45,'01MBGS061BP36JR54S1230-p','payment',2,0,'01MBGS061BP36JR54S1230','','',1799080646699,0,0,0,'','','{"want":"held","generation":1,"amount":45000,"currency":"EUR","token":"card"}',0,'');
INSERT INTO sagakit_records VALUES(46,'01MBGS0407MSNMGBEECZ5Y-phw23','payment',2,0,'01MBGS0407MSNMGBEECZ5Y','','',1799080646701,0,0,0,'','','{"want":"held","generation":1,"amount":30000,"currency":"EUR","token":"tok_s3cret"}',0,'');
INSERT INTO sagakit_records VALUES(47,'01MBGS03ZZVW5JCSE91631-r5yn3','payment',1,0,'01MBGS03ZZVW5JCSE91631','','',1799080646705,0,0,0,'','','{"want":"held","generation":1,"amount":45000,"currency":"EUR","refunds":"01MBGS03ZZVW5JCSE91631-p"}',0,'');
INSERT INTO sagakit_records VALUES(50,'01MBGS061M55W2MT7KVZMP','trip.broadcast',1,0,'01MBGS061KS8P11SWCFDZC','FlightWithdrawn','',0,0,0,1,'no saga was found: FlightWithdrawn for trip.flightCode "NOBODY"','','{"key":"trip.flightCode","value":"NOBODY","after":0,"last":0,"payload":{"of":"flight","supplier":"flight","code":"NOBODY","at":1799080646707}}',0,'');
INSERT INTO sagakit_records VALUES(52,'01MBGS061NGGAT1YGZ9RTK','trip',3,0,'','','',1799080648000,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","endsAt":"2028-01-04T16:37:26.709Z","updatedAt":1799080646710,"legs":[{"id":"flight","kind":"flight","code":"pending","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-1YGZ9RTK-1"},{"id":"hotel","kind":"hotel","code":"SILENT","suffix":"2","essential":true,"want":"held"}],"changes":[{"state":"booking","at":1799080646709}]},"deadlines":[{"name":"booking","at":1799080648000}],"keys":[["flightCode","pending"],["hotelCode","SILENT"]]}',0,'');
INSERT INTO sagakit_records VALUES(53,'01MBGS061NGGAT1YGZ9RTK-1','flight',2,1,'01MBGS061NGGAT1YGZ9RTK','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830616646,"leg":{"kind":"flight"},"reference":"SBX-1YGZ9RTK-1"}',2,'1n1xsc9');
INSERT INTO sagakit_records VALUES(54,'01MBGS061NGGAT1YGZ9RTK-2','hotel',2,1,'01MBGS061NGGAT1YGZ9RTK','','',1799080646718,0,0,0,'','','{"want":"held","known":"pending","generation":1,"tries":1,"watchUntil":1830616646,"leg":{"kind":"hotel"},"request":{"kind":"hotel","code":"SILENT"}}',0,'1kf0lxm');
CREATE TABLE sagakit_keys (
    name  TEXT    NOT NULL,
    value TEXT    NOT NULL,
    seq   INTEGER NOT NULL,
    PRIMARY KEY (name, value, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO sagakit_keys VALUES('trip.flightCode','authorizing',44);
INSERT INTO sagakit_keys VALUES('trip.flightCode','capturing',38);
INSERT INTO sagakit_keys VALUES('trip.flightCode','changing',28);
INSERT INTO sagakit_keys VALUES('trip.flightCode','confirmed',4);
INSERT INTO sagakit_keys VALUES('trip.flightCode','disrupted',32);
INSERT INTO sagakit_keys VALUES('trip.flightCode','pending',52);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',4);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',28);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',44);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SILENT',52);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SLOW',38);
CREATE TABLE sagakit_history (
    seq     INTEGER PRIMARY KEY,
    flow    TEXT    NOT NULL,
    at      INTEGER NOT NULL,
    entries TEXT    NOT NULL
) STRICT;
INSERT INTO sagakit_history VALUES(1,'01MBGS02YBMKM5DX52SWVB',1799080643531,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(2,'01MBGS02YBMKM5DX52SWVB',1799080643534,replace('<	HotelRejected	"no places are left"\n>	CancelFlight\n>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(3,'01MBGS02YBMKM5DX52SWVB',1799080643534,replace('<	FlightBooked	"SBX-DX52SWVB-1"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(4,'01MBGS02YBMKM5DX52SWVB',1799080643534,replace('>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(5,'01MBGS02YBMKM5DX52SWVB',1799080643535,replace('<	FlightCancelled\n>	AbortTrip	"hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(6,'01MBGS02YGMH13CT5F91XV',1799080643536,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(7,'01MBGS02YGMH13CT5F91XV',1799080643538,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(8,'01MBGS02YGMH13CT5F91XV',1799080643538,replace('<	FlightBooked	"SBX-CT5F91XV-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(9,'01MBGS02YGMH13CT5F91XV',1799080643539,replace('<	HotelBooked	"SBX-CT5F91XV-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(10,'01MBGS02YGMH13CT5F91XV',1799080643540,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(11,'01MBGS02YNFW4D60ZG61QQ',1799080643541,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(12,'01MBGS02YNFW4D60ZG61QQ',1799080643542,replace('<	FlightBooked	"SBX-60ZG61QQ-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(13,'01MBGS02YNFW4D60ZG61QQ',1799080643542,replace('<	HotelBooked	"SBX-60ZG61QQ-2"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(14,'01MBGS02YNFW4D60ZG61QQ',1799080644548,replace('deadline	end\n>	CompleteTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(15,'01MBGS03ZBZC5AAPSVRX0A',1799080644587,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(16,'01MBGS03ZBZC5AAPSVRX0A',1799080644589,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(17,'01MBGS03ZBZC5AAPSVRX0A',1799080644591,replace('<	FlightBooked	"SBX-APSVRX0A-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(18,'01MBGS03ZBZC5AAPSVRX0A',1799080644591,replace('<	HotelBooked	"SBX-APSVRX0A-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(19,'01MBGS03ZBZC5AAPSVRX0A',1799080644593,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(20,'01MBGS03ZJ4C8W943QCPQ5',1799080644594,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(21,'01MBGS03ZJ4C8W943QCPQ5',1799080644595,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(22,'01MBGS03ZJ4C8W943QCPQ5',1799080644596,replace('<	FlightBooked	"SBX-943QCPQ5-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(23,'01MBGS03ZJ4C8W943QCPQ5',1799080644597,replace('<	HotelBooked	"SBX-943QCPQ5-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(24,'01MBGS03ZJ4C8W943QCPQ5',1799080644598,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(25,'01MBGS03ZBZC5AAPSVRX0A',1799080644599,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(26,'01MBGS03ZJ4C8W943QCPQ5',1799080644600,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(27,'01MBGS03ZBZC5AAPSVRX0A',1799080644600,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(28,'01MBGS03ZBZC5AAPSVRX0A',1799080644601,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(29,'01MBGS03ZJ4C8W943QCPQ5',1799080644602,replace('<	FlightCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(30,'01MBGS03ZJ4C8W943QCPQ5',1799080644602,replace('<	HotelCancelRefused	"this booking cannot be cancelled"\n>	UpdateTrip	"cancelling: customer_cancelled"\n>	FlagTrip	"hotel: the cancellation was refused: this booking cannot be cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(31,'01MBGS03ZBZC5AAPSVRX0A',1799080644603,replace('<	PaymentRefunded	"45000"\n>	CancelTrip	"customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(32,'01MBGS03ZZVW5JCSE91631',1799080644607,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(33,'01MBGS03ZZVW5JCSE91631',1799080644608,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(34,'01MBGS03ZZVW5JCSE91631',1799080644609,replace('<	HotelBooked	"SBX-CSE91631-2"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(35,'01MBGS03ZZVW5JCSE91631',1799080644609,replace('<	FlightBooked	"SBX-CSE91631-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(36,'01MBGS03ZZVW5JCSE91631',1799080644611,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(37,'01MBGS04044C72NKMSFYEF',1799080644612,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(38,'01MBGS04044C72NKMSFYEF',1799080644613,replace('<	FlightBooked	"SBX-NKMSFYEF-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(39,'01MBGS04044C72NKMSFYEF',1799080644614,replace('<	CarBooked	"SBX-NKMSFYEF-3"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(40,'01MBGS04044C72NKMSFYEF',1799080644614,replace('<	HotelBooked	"SBX-NKMSFYEF-2"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(41,'01MBGS0407MSNMGBEECZ5Y',1799080644615,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(42,'01MBGS0407MSNMGBEECZ5Y',1799080644617,replace('<	PaymentAuthorized\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(43,'01MBGS0407MSNMGBEECZ5Y',1799080644618,replace('<	HotelBooked	"SBX-GBEECZ5Y-2"\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(44,'01MBGS0407MSNMGBEECZ5Y',1799080644618,replace('<	FlightBooked	"SBX-GBEECZ5Y-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(45,'01MBGS0407MSNMGBEECZ5Y',1799080644619,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(46,'01MBGS040C8511CFJBNEV7',1799080644621,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(47,'01MBGS040C8511CFJBNEV7',1799080644622,replace('<	PaymentAuthorized\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(48,'01MBGS040C8511CFJBNEV7',1799080644623,replace('<	HotelBooked	"SBX-CFJBNEV7-2"\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(49,'01MBGS040C8511CFJBNEV7',1799080644624,replace('<	FlightBooked	"SBX-CFJBNEV7-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(50,'01MBGS040C8511CFJBNEV7',1799080644625,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(51,'01MBGS040J9AVMXV608148',1799080644626,replace('<	HotelWithdrawn	"CLOSED"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(52,'01MBGS040C8511CFJBNEV7',1799080644628,replace('<	HotelWithdrawn	"CLOSED"\n>	WithdrawHotel\n<	HotelCancelled\n>	UpdateTrip\n>	AnnounceTripDisruption\n>	FlagTrip	"hotel: the supplier has cancelled it"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(53,'01MBGS040C8511CFJBNEV7',1799080644629,replace('>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(54,'01MBGS040NT1G0QS006ZWE',1799080644629,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(55,'01MBGS040QM8W73YMSB8DS',1799080644631,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(56,'01MBGS040NT1G0QS006ZWE',1799080644631,replace('<	FlightBooked	"SBX-QS006ZWE-1"\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(57,'01MBGS040QM8W73YMSB8DS',1799080644633,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(58,'01MBGS040NT1G0QS006ZWE',1799080644633,replace('<	HotelBooked	"SBX-QS006ZWE-2"\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(59,'01MBGS040QM8W73YMSB8DS',1799080644634,replace('<	FlightBooked	"SBX-3YMSB8DS-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(60,'01MBGS040QM8W73YMSB8DS',1799080646683,replace('<	HotelBooked	"SBX-3YMSB8DS-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(61,'01MBGS061BP36JR54S1230',1799080646699,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(62,'01MBGS0407MSNMGBEECZ5Y',1799080646701,replace('>	RequestTripChange	"add hotel, drop hotel, charge 30000"\n<	TripChangeRequested\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(63,'01MBGS03ZZVW5JCSE91631',1799080646702,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(64,'01MBGS040NT1G0QS006ZWE',1799080646704,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelCar\n>	UpdateTrip	"aborting: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(65,'01MBGS03ZZVW5JCSE91631',1799080646704,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(66,'01MBGS03ZZVW5JCSE91631',1799080646705,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(67,'01MBGS061H34PJE99QXC8S',1799080646705,replace('<	FlightWithdrawn	"noticed"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(68,'01MBGS061KS8P11SWCFDZC',1799080646707,replace('<	FlightWithdrawn	"NOBODY"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(69,'01MBGS04044C72NKMSFYEF',1799080646708,replace('<	FlightWithdrawn	"noticed"\n>	WithdrawFlight\n<	FlightCancelled\n>	CancelCar\n>	CancelHotel\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(70,'01MBGS061NGGAT1YGZ9RTK',1799080646709,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(71,'01MBGS04044C72NKMSFYEF',1799080646709,replace('>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(72,'01MBGS061NGGAT1YGZ9RTK',1799080646710,replace('operator	MoveTripDeadline	"to 2027-01-04T16:37:28Z"\n<	TripDeadlineMoved\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(73,'01MBGS04044C72NKMSFYEF',1799080646710,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(74,'01MBGS061NGGAT1YGZ9RTK',1799080646710,replace('<	FlightBooked	"SBX-1YGZ9RTK-1"\n>	UpdateTrip\n','\n',char(10)));
CREATE TABLE sagakit_inbox (
    id TEXT    NOT NULL PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE sagakit_leases (
    holder INTEGER PRIMARY KEY,
    beat  INTEGER NOT NULL
) STRICT;
CREATE TABLE sagakit_paused (queue TEXT NOT NULL PRIMARY KEY) STRICT;
INSERT INTO sagakit_paused VALUES('payment');
INSERT INTO sagakit_paused VALUES('car');
CREATE TABLE sagakit_database (id TEXT NOT NULL) STRICT;
INSERT INTO sagakit_database VALUES('cfe4ce3eceea5289');
CREATE TABLE trips_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO trips_migrations VALUES(1,0,1,'2027-01-04 16:37:23');
INSERT INTO trips_migrations VALUES(2,1,1,'2027-01-04 16:37:23');
INSERT INTO trips_migrations VALUES(3,2,1,'2027-01-04 16:37:23');
INSERT INTO trips_migrations VALUES(4,3,1,'2027-01-04 16:37:23');
CREATE TABLE trips (
    seq             INTEGER PRIMARY KEY,
    id              TEXT    NOT NULL UNIQUE,
    idempotency_key BLOB,
    fingerprint     BLOB,
    status          TEXT    NOT NULL,
    attention       TEXT    NOT NULL DEFAULT '',
    reference       TEXT    NOT NULL,
    email           TEXT    NOT NULL,
    created_at      INTEGER NOT NULL,
    settled_at      INTEGER NOT NULL DEFAULT 0,
    papers          TEXT    NOT NULL
) STRICT;
INSERT INTO trips VALUES(1,'01MBGS02YBMKM5DX52SWVB',X'6b',X'b79c768a44aae8d0404c11c0c837825c','aborted','','','',1799080643531,1799080643535,'{}');
INSERT INTO trips VALUES(2,'01MBGS02YGMH13CT5F91XV',NULL,NULL,'confirmed','','','zoe@example.com',1799080643536,1799080643540,'{"customer":{"name":"Zoë","email":"zoe@example.com"}}');
INSERT INTO trips VALUES(3,'01MBGS02YNFW4D60ZG61QQ',NULL,NULL,'completed','','','',1799080643541,1799080643542,'{}');
INSERT INTO trips VALUES(4,'01MBGS03ZBZC5AAPSVRX0A',NULL,NULL,'cancelled','','','',1799080644587,1799080644593,'{}');
INSERT INTO trips VALUES(5,'01MBGS03ZJ4C8W943QCPQ5',NULL,NULL,'cancelling','hotel: the cancellation was refused: this booking cannot be cancelled','','',1799080644594,1799080644598,'{}');
INSERT INTO trips VALUES(6,'01MBGS03ZZVW5JCSE91631',NULL,NULL,'cancelling','','','',1799080644607,1799080644611,'{}');
INSERT INTO trips VALUES(7,'01MBGS04044C72NKMSFYEF',NULL,NULL,'cancelling','','','',1799080644612,1799080644614,'{}');
INSERT INTO trips VALUES(8,'01MBGS0407MSNMGBEECZ5Y',NULL,NULL,'confirmed','','','',1799080644615,1799080644619,'{}');
INSERT INTO trips VALUES(9,'01MBGS040C8511CFJBNEV7',NULL,NULL,'confirmed','hotel: the supplier has cancelled it','','',1799080644621,1799080644625,'{}');
INSERT INTO trips VALUES(10,'01MBGS040NT1G0QS006ZWE',NULL,NULL,'aborting','','','',1799080644629,0,'{}');
INSERT INTO trips VALUES(11,'01MBGS040QM8W73YMSB8DS',NULL,NULL,'pending','','','',1799080644631,0,'{}');
INSERT INTO trips VALUES(12,'01MBGS061BP36JR54S1230',NULL,NULL,'pending','','','',1799080646699,0,'{"legs":[{},{"details":{"beds":2}}]}');
INSERT INTO trips VALUES(13,'01MBGS061NGGAT1YGZ9RTK',NULL,NULL,'pending','','','',1799080646709,0,'{}');
CREATE TABLE trips_terms (
    term TEXT    NOT NULL,
    seq  INTEGER NOT NULL,
    PRIMARY KEY (term, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO trips_terms VALUES('# SBX-1YGZ9RTK-1',13);
INSERT INTO trips_terms VALUES('# SBX-3YMSB8DS-1',11);
INSERT INTO trips_terms VALUES('# SBX-3YMSB8DS-2',11);
INSERT INTO trips_terms VALUES('# SBX-3YMSB8DS-P',11);
INSERT INTO trips_terms VALUES('# SBX-60ZG61QQ-1',3);
INSERT INTO trips_terms VALUES('# SBX-60ZG61QQ-2',3);
INSERT INTO trips_terms VALUES('# SBX-943QCPQ5-1',5);
INSERT INTO trips_terms VALUES('# SBX-943QCPQ5-2',5);
INSERT INTO trips_terms VALUES('# SBX-943QCPQ5-P',5);
INSERT INTO trips_terms VALUES('# SBX-APSVRX0A-1',4);
INSERT INTO trips_terms VALUES('# SBX-APSVRX0A-2',4);
INSERT INTO trips_terms VALUES('# SBX-APSVRX0A-P',4);
INSERT INTO trips_terms VALUES('# SBX-CFJBNEV7-1',9);
INSERT INTO trips_terms VALUES('# SBX-CFJBNEV7-2',9);
INSERT INTO trips_terms VALUES('# SBX-CFJBNEV7-P',9);
INSERT INTO trips_terms VALUES('# SBX-CSE91631-1',6);
INSERT INTO trips_terms VALUES('# SBX-CSE91631-2',6);
INSERT INTO trips_terms VALUES('# SBX-CSE91631-P',6);
INSERT INTO trips_terms VALUES('# SBX-CT5F91XV-1',2);
INSERT INTO trips_terms VALUES('# SBX-CT5F91XV-2',2);
INSERT INTO trips_terms VALUES('# SBX-CT5F91XV-P',2);
INSERT INTO trips_terms VALUES('# SBX-DX52SWVB-1',1);
INSERT INTO trips_terms VALUES('# SBX-GBEECZ5Y-1',8);
INSERT INTO trips_terms VALUES('# SBX-GBEECZ5Y-2',8);
INSERT INTO trips_terms VALUES('# SBX-GBEECZ5Y-P',8);
INSERT INTO trips_terms VALUES('# SBX-NKMSFYEF-1',7);
INSERT INTO trips_terms VALUES('# SBX-NKMSFYEF-2',7);
INSERT INTO trips_terms VALUES('# SBX-NKMSFYEF-3',7);
INSERT INTO trips_terms VALUES('# SBX-QS006ZWE-1',10);
INSERT INTO trips_terms VALUES('# SBX-QS006ZWE-2',10);
INSERT INTO trips_terms VALUES('# SBX-RX0A-R5YN3',4);
INSERT INTO trips_terms VALUES('car C',7);
INSERT INTO trips_terms VALUES('car SILENT',10);
INSERT INTO trips_terms VALUES('flight aborted',1);
INSERT INTO trips_terms VALUES('flight aborting',10);
INSERT INTO trips_terms VALUES('flight authorizing',12);
INSERT INTO trips_terms VALUES('flight cancelled',4);
INSERT INTO trips_terms VALUES('flight capturing',11);
INSERT INTO trips_terms VALUES('flight changing',8);
INSERT INTO trips_terms VALUES('flight completed',3);
INSERT INTO trips_terms VALUES('flight confirmed',2);
INSERT INTO trips_terms VALUES('flight disrupted',9);
INSERT INTO trips_terms VALUES('flight flagged',5);
INSERT INTO trips_terms VALUES('flight noticed',7);
INSERT INTO trips_terms VALUES('flight pending',13);
INSERT INTO trips_terms VALUES('flight refunding',6);
INSERT INTO trips_terms VALUES('hotel CLOSED',9);
INSERT INTO trips_terms VALUES('hotel FULL',1);
INSERT INTO trips_terms VALUES('hotel H',2);
INSERT INTO trips_terms VALUES('hotel H',3);
INSERT INTO trips_terms VALUES('hotel H',4);
INSERT INTO trips_terms VALUES('hotel H',6);
INSERT INTO trips_terms VALUES('hotel H',7);
INSERT INTO trips_terms VALUES('hotel H',8);
INSERT INTO trips_terms VALUES('hotel H',10);
INSERT INTO trips_terms VALUES('hotel H',12);
INSERT INTO trips_terms VALUES('hotel NOCANCEL',5);
INSERT INTO trips_terms VALUES('hotel SILENT',13);
INSERT INTO trips_terms VALUES('hotel SLOW',11);
CREATE TABLE trips_ledger (
    seq                INTEGER PRIMARY KEY,
    at                 INTEGER NOT NULL,
    trip_id            TEXT    NOT NULL,
    reference          TEXT    NOT NULL,
    type               TEXT    NOT NULL,
    amount             INTEGER NOT NULL,
    currency           TEXT    NOT NULL,
    suffix             TEXT    NOT NULL,
    leg                TEXT    NOT NULL,
    provider_reference TEXT    NOT NULL
) STRICT;
INSERT INTO trips_ledger VALUES(1,1799080643540,'01MBGS02YGMH13CT5F91XV','','charge',45000,'EUR','p','','SBX-CT5F91XV-P');
INSERT INTO trips_ledger VALUES(2,1799080644593,'01MBGS03ZBZC5AAPSVRX0A','','charge',45000,'EUR','p','','SBX-APSVRX0A-P');
INSERT INTO trips_ledger VALUES(3,1799080644598,'01MBGS03ZJ4C8W943QCPQ5','','charge',45000,'EUR','p','','SBX-943QCPQ5-P');
INSERT INTO trips_ledger VALUES(4,1799080644603,'01MBGS03ZBZC5AAPSVRX0A','','refund',45000,'EUR','r5yn3','','SBX-RX0A-R5YN3');
INSERT INTO trips_ledger VALUES(5,1799080644611,'01MBGS03ZZVW5JCSE91631','','charge',45000,'EUR','p','','SBX-CSE91631-P');
INSERT INTO trips_ledger VALUES(6,1799080644619,'01MBGS0407MSNMGBEECZ5Y','','charge',45000,'EUR','p','','SBX-GBEECZ5Y-P');
INSERT INTO trips_ledger VALUES(7,1799080644625,'01MBGS040C8511CFJBNEV7','','charge',45000,'EUR','p','','SBX-CFJBNEV7-P');
CREATE TABLE supplier_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO supplier_migrations VALUES(1,0,1,'2027-01-04 16:37:23');
INSERT INTO supplier_migrations VALUES(2,1,1,'2027-01-04 16:37:23');
CREATE TABLE supplier_callbacks (
    supplier    TEXT   NOT NULL,
    id          TEXT   NOT NULL,
    received_at BIGINT NOT NULL,
    PRIMARY KEY (supplier, id)
);
INSERT INTO supplier_callbacks VALUES('hotel','01MBGS040J7X96R0RG2VY4',1799080644626);
INSERT INTO supplier_callbacks VALUES('flight','01MBGS061HN2RD9FPWSV04',1799080646705);
INSERT INTO supplier_callbacks VALUES('flight','01MBGS061KNSBGWMS4J5E5',1799080646707);
CREATE TABLE sandbox_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sandbox_migrations VALUES(1,0,1,'2027-01-04 16:37:23');
INSERT INTO sandbox_migrations VALUES(2,1,1,'2027-01-04 16:37:23');
INSERT INTO sandbox_migrations VALUES(3,2,1,'2027-01-04 16:37:23');
CREATE TABLE sandbox_bookings (
    id       TEXT   NOT NULL,
    supplier TEXT   NOT NULL,
    code     TEXT   NOT NULL,
    status   TEXT   NOT NULL,
    puts     BIGINT NOT NULL,
    asked_at BIGINT NOT NULL,
    seated   BIGINT NOT NULL,
    PRIMARY KEY (id, supplier)
);
INSERT INTO sandbox_bookings VALUES('01MBGS02YBMKM5DX52SWVB-1','flight','aborted','cancelled',1,1799080643533,0);
INSERT INTO sandbox_bookings VALUES('01MBGS02YBMKM5DX52SWVB-2','hotel','FULL','rejected',1,1799080643533,0);
INSERT INTO sandbox_bookings VALUES('01MBGS02YGMH13CT5F91XV-2','hotel','H','booked',1,1799080643538,0);
INSERT INTO sandbox_bookings VALUES('01MBGS02YGMH13CT5F91XV-1','flight','confirmed','booked',1,1799080643538,0);
INSERT INTO sandbox_bookings VALUES('01MBGS02YNFW4D60ZG61QQ-2','hotel','H','booked',1,1799080643542,0);
INSERT INTO sandbox_bookings VALUES('01MBGS02YNFW4D60ZG61QQ-1','flight','completed','booked',1,1799080643541,0);
INSERT INTO sandbox_bookings VALUES('01MBGS03ZBZC5AAPSVRX0A-2','hotel','H','cancelled',1,1799080644590,0);
INSERT INTO sandbox_bookings VALUES('01MBGS03ZBZC5AAPSVRX0A-1','flight','cancelled','cancelled',1,1799080644590,0);
INSERT INTO sandbox_bookings VALUES('01MBGS03ZJ4C8W943QCPQ5-2','hotel','NOCANCEL','booked',1,1799080644596,0);
INSERT INTO sandbox_bookings VALUES('01MBGS03ZJ4C8W943QCPQ5-1','flight','flagged','cancelled',1,1799080644596,0);
INSERT INTO sandbox_bookings VALUES('01MBGS03ZZVW5JCSE91631-1','flight','refunding','cancelled',1,1799080644609,0);
INSERT INTO sandbox_bookings VALUES('01MBGS03ZZVW5JCSE91631-2','hotel','H','cancelled',1,1799080644609,0);
INSERT INTO sandbox_bookings VALUES('01MBGS04044C72NKMSFYEF-1','flight','noticed','cancelled',1,1799080644613,0);
INSERT INTO sandbox_bookings VALUES('01MBGS04044C72NKMSFYEF-2','hotel','H','cancelled',1,1799080644613,0);
INSERT INTO sandbox_bookings VALUES('01MBGS04044C72NKMSFYEF-3','car','C','booked',1,1799080644613,0);
INSERT INTO sandbox_bookings VALUES('01MBGS0407MSNMGBEECZ5Y-2','hotel','H','booked',1,1799080644617,0);
INSERT INTO sandbox_bookings VALUES('01MBGS0407MSNMGBEECZ5Y-1','flight','changing','booked',1,1799080644618,0);
INSERT INTO sandbox_bookings VALUES('01MBGS040C8511CFJBNEV7-2','hotel','CLOSED','cancelled',1,1799080644622,0);
INSERT INTO sandbox_bookings VALUES('01MBGS040C8511CFJBNEV7-1','flight','disrupted','booked',1,1799080644623,0);
INSERT INTO sandbox_bookings VALUES('01MBGS040NT1G0QS006ZWE-1','flight','aborting','booked',1,1799080644630,0);
INSERT INTO sandbox_bookings VALUES('01MBGS040NT1G0QS006ZWE-2','hotel','H','booked',1,1799080644632,0);
INSERT INTO sandbox_bookings VALUES('01MBGS040QM8W73YMSB8DS-1','flight','capturing','booked',1,1799080644634,0);
INSERT INTO sandbox_bookings VALUES('01MBGS040QM8W73YMSB8DS-2','hotel','SLOW','booked',1,1799080644634,0);
INSERT INTO sandbox_bookings VALUES('01MBGS040NT1G0QS006ZWE-3','car','SILENT','pending',1,1799080644635,0);
INSERT INTO sandbox_bookings VALUES('01MBGS061NGGAT1YGZ9RTK-1','flight','pending','booked',1,1799080646710,0);
INSERT INTO sandbox_bookings VALUES('01MBGS061NGGAT1YGZ9RTK-2','hotel','SILENT','pending',1,1799080646710,0);
CREATE TABLE sandbox_payments (
    id        TEXT   NOT NULL PRIMARY KEY,
    status    TEXT   NOT NULL,
    amount    BIGINT NOT NULL, behaviour TEXT NOT NULL DEFAULT '', asked_at BIGINT NOT NULL DEFAULT 0);
INSERT INTO sandbox_payments VALUES('01MBGS02YGMH13CT5F91XV-p','captured',45000,'',1799080643537);
INSERT INTO sandbox_payments VALUES('01MBGS03ZBZC5AAPSVRX0A-p','captured',45000,'',1799080644588);
INSERT INTO sandbox_payments VALUES('01MBGS03ZJ4C8W943QCPQ5-p','captured',45000,'',1799080644595);
INSERT INTO sandbox_payments VALUES('01MBGS03ZZVW5JCSE91631-p','captured',45000,'',1799080644608);
INSERT INTO sandbox_payments VALUES('01MBGS0407MSNMGBEECZ5Y-p','captured',45000,'',1799080644616);
INSERT INTO sandbox_payments VALUES('01MBGS040C8511CFJBNEV7-p','captured',45000,'',1799080644621);
INSERT INTO sandbox_payments VALUES('01MBGS040QM8W73YMSB8DS-p','authorized',45000,'',1799080644632);
CREATE TABLE sandbox_refunds (
    payment_id TEXT   NOT NULL,
    id         TEXT   NOT NULL,
    amount     BIGINT NOT NULL,
    status     TEXT   NOT NULL,
    PRIMARY KEY (payment_id, id)
);
INSERT INTO sandbox_refunds VALUES('01MBGS03ZBZC5AAPSVRX0A-p','01MBGS03ZBZC5AAPSVRX0A-r5yn3',45000,'refunded');
CREATE TABLE sandbox_callbacks (
    type       TEXT   NOT NULL,
    payment_id TEXT   NOT NULL,
    refund_id  TEXT   NOT NULL,
    due        BIGINT NOT NULL,
    PRIMARY KEY (type, payment_id, refund_id)
);
CREATE TABLE service_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO service_migrations VALUES(1,0,1,'2027-01-04 16:37:23');
INSERT INTO service_migrations VALUES(2,1,1,'2027-01-04 16:37:23');
INSERT INTO service_migrations VALUES(3,2,1,'2027-01-04 16:37:23');
CREATE TABLE service_suppliers (
    name TEXT NOT NULL PRIMARY KEY,
    mode TEXT NOT NULL
);
INSERT INTO service_suppliers VALUES('flight','sandbox');
INSERT INTO service_suppliers VALUES('hotel','sandbox');
INSERT INTO service_suppliers VALUES('car','sandbox');
INSERT INTO service_suppliers VALUES('extra','sandbox');
INSERT INTO service_suppliers VALUES('payment','sandbox');
CREATE TABLE service_restored (marked BIGINT NOT NULL);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES('sagakit_migrations',4);
INSERT INTO sqlite_sequence VALUES('trips_migrations',4);
INSERT INTO sqlite_sequence VALUES('supplier_migrations',2);
INSERT INTO sqlite_sequence VALUES('sandbox_migrations',3);
INSERT INTO sqlite_sequence VALUES('service_migrations',3);
CREATE UNIQUE INDEX sagakit_records_id ON sagakit_records (id, owner);
CREATE INDEX sagakit_records_failed ON sagakit_records (id, owner) WHERE failures > 0;
CREATE INDEX sagakit_records_flow ON sagakit_records (flow) WHERE flow <> '';
CREATE INDEX sagakit_history_flow ON sagakit_history (flow);
CREATE INDEX sagakit_inbox_at ON sagakit_inbox (at);
CREATE INDEX sagakit_records_due ON sagakit_records (owner, priority, due, grouped) WHERE due > 0;
CREATE UNIQUE INDEX trips_key ON trips (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX trips_status ON trips (status);
CREATE INDEX trips_attention ON trips (seq) WHERE attention <> '';
CREATE INDEX trips_reference ON trips (reference) WHERE reference <> '';
CREATE INDEX trips_email ON trips (email) WHERE email <> '';
CREATE INDEX trips_created ON trips (created_at);
CREATE INDEX trips_ledger_at ON trips_ledger (at);
CREATE INDEX supplier_callbacks_received ON supplier_callbacks (received_at);
CREATE INDEX sandbox_seats ON sandbox_bookings (supplier, code) WHERE seated = 1;
COMMIT;

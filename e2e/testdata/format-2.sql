PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE sagakit_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sagakit_migrations VALUES(1,0,1,'2027-01-04 14:07:40');
INSERT INTO sagakit_migrations VALUES(2,1,1,'2027-01-04 14:07:40');
INSERT INTO sagakit_migrations VALUES(3,2,1,'2027-01-04 14:07:40');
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
    resumed  INTEGER NOT NULL,
    failures INTEGER NOT NULL,
    error    TEXT    NOT NULL,
    trace    TEXT    NOT NULL,
    body     TEXT    NOT NULL
) STRICT;
INSERT INTO sagakit_records VALUES(1,'01MBGGDY0YCW7A39WC4T0Z','trip',4,0,'','','',0,0,0,0,'','','{"state":{"status":"aborted","reason":"hotel_rejected","shortForm":true,"order":"parallel","endsAt":"2028-01-04T14:07:40.062Z","updatedAt":1799071660068,"legs":[{"id":"flight","kind":"flight","code":"aborted","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-39WC4T0Z-1"},{"id":"hotel","kind":"hotel","code":"FULL","suffix":"2","essential":true,"want":"released","seq":1,"standing":"released","end":"rejected","reason":"no places are left"}],"changes":[{"state":"failed","reason":"hotel_rejected","at":1799071660062}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel"]}]},"ended":true}');
INSERT INTO sagakit_records VALUES(2,'01MBGGDY0YCW7A39WC4T0Z-1','flight',4,2,'01MBGGDY0YCW7A39WC4T0Z','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830607660,"leg":{"kind":"flight"},"reference":"SBX-39WC4T0Z-1"}');
INSERT INTO sagakit_records VALUES(3,'01MBGGDY0YCW7A39WC4T0Z-2','hotel',2,1,'01MBGGDY0YCW7A39WC4T0Z','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"rejected","generation":1,"seq":1,"watchUntil":1830607660,"leg":{"kind":"hotel"},"reason":"no places are left"}');
INSERT INTO sagakit_records VALUES(4,'01MBGGDY167E7T95TFSWNV','trip',5,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","shortForm":true,"order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799071660075,"legs":[{"id":"flight","kind":"flight","code":"confirmed","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-95TFSWNV-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-95TFSWNV-2"}],"changes":[{"state":"done","at":1799071660070,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-95TFSWNV-P"}}]},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","confirmed"],["hotelCode","H"]]}');
INSERT INTO sagakit_records VALUES(5,'01MBGGDY167E7T95TFSWNV-p','payment',5,2,'01MBGGDY167E7T95TFSWNV','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-95TFSWNV-P"}');
INSERT INTO sagakit_records VALUES(6,'01MBGGDY167E7T95TFSWNV-1','flight',2,1,'01MBGGDY167E7T95TFSWNV','','',4952671660073,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-95TFSWNV-1"}');
INSERT INTO sagakit_records VALUES(7,'01MBGGDY167E7T95TFSWNV-2','hotel',2,1,'01MBGGDY167E7T95TFSWNV','','',4952671660073,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-95TFSWNV-2"}');
INSERT INTO sagakit_records VALUES(8,'01MBGGDY1C61A8M5TC4X50','trip',5,1,'','','',0,0,0,0,'','','{"state":{"status":"completed","shortForm":true,"order":"parallel","fixedEnd":true,"endsAt":"2027-01-04T14:07:41.076473Z","updatedAt":1799071661091,"legs":[{"id":"flight","kind":"flight","code":"completed","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-M5TC4X50-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-M5TC4X50-2"}],"changes":[{"state":"done","at":1799071660076}]},"ended":true}');
INSERT INTO sagakit_records VALUES(9,'01MBGGDY1C61A8M5TC4X50-1','flight',2,1,'01MBGGDY1C61A8M5TC4X50','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1799071661,"leg":{"kind":"flight"},"reference":"SBX-M5TC4X50-1"}');
INSERT INTO sagakit_records VALUES(10,'01MBGGDY1C61A8M5TC4X50-2','hotel',2,1,'01MBGGDY1C61A8M5TC4X50','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1799071661,"leg":{"kind":"hotel"},"reference":"SBX-M5TC4X50-2"}');
INSERT INTO sagakit_records VALUES(11,'01MBGGDZ28CCHM07VXZHDD','trip',9,0,'','','',0,0,0,0,'','','{"state":{"status":"cancelled","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","endsAt":"2028-01-04T14:07:41.128Z","updatedAt":1799071661146,"legs":[{"id":"flight","kind":"flight","code":"cancelled","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-07VXZHDD-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-07VXZHDD-2"}],"changes":[{"state":"done","at":1799071661128,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-07VXZHDD-P","refundDecided":true}}],"cancellation":{"refundDecided":true},"refunds":[{"suffix":"r5yn3","charge":"p","amount":45000,"state":"made","seq":1,"reference":"SBX-ZHDD-R5YN3"}],"settlements":[{"legs":["flight","hotel"]}]},"ended":true}');
INSERT INTO sagakit_records VALUES(12,'01MBGGDZ28CCHM07VXZHDD-p','payment',6,2,'01MBGGDZ28CCHM07VXZHDD','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-07VXZHDD-P"}');
INSERT INTO sagakit_records VALUES(13,'01MBGGDZ28CCHM07VXZHDD-1','flight',4,2,'01MBGGDZ28CCHM07VXZHDD','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830607661,"leg":{"kind":"flight"},"reference":"SBX-07VXZHDD-1"}');
INSERT INTO sagakit_records VALUES(14,'01MBGGDZ28CCHM07VXZHDD-2','hotel',4,2,'01MBGGDZ28CCHM07VXZHDD','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830607661,"leg":{"kind":"hotel"},"reference":"SBX-07VXZHDD-2"}');
INSERT INTO sagakit_records VALUES(15,'01MBGGDZ2GQ079P9KBQ16P','trip',8,0,'','','',1799072561143,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","endsAt":"2028-01-04T14:07:41.136Z","updatedAt":1799071661145,"legs":[{"id":"flight","kind":"flight","code":"flagged","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-P9KBQ16P-1"},{"id":"hotel","kind":"hotel","code":"NOCANCEL","suffix":"2","essential":true,"want":"released","seq":2,"standing":"confirmed","problem":"the cancellation was refused: this booking cannot be cancelled","reference":"SBX-P9KBQ16P-2"}],"changes":[{"state":"done","at":1799071661136,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-P9KBQ16P-P"}}],"cancellation":{},"waits":[{"for":"cancellation","of":"2","since":1799071661143}]},"deadlines":[{"name":"attention","at":1799072561143}]}');
INSERT INTO sagakit_records VALUES(16,'01MBGGDZ2GQ079P9KBQ16P-p','payment',5,2,'01MBGGDZ2GQ079P9KBQ16P','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-P9KBQ16P-P"}');
INSERT INTO sagakit_records VALUES(17,'01MBGGDZ2GQ079P9KBQ16P-1','flight',4,2,'01MBGGDZ2GQ079P9KBQ16P','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830607661,"leg":{"kind":"flight"},"reference":"SBX-P9KBQ16P-1"}');
INSERT INTO sagakit_records VALUES(18,'01MBGGDZ2GQ079P9KBQ16P-2','hotel',4,2,'01MBGGDZ2GQ079P9KBQ16P','','',0,0,0,0,'','','{"want":"released","known":"confirmed","problem":"the cancellation was refused: this booking cannot be cancelled","generation":2,"seq":2,"watchUntil":1830607661,"leg":{"kind":"hotel"},"reference":"SBX-P9KBQ16P-2"}');
INSERT INTO sagakit_records VALUES(19,'01MBGGDZ28CCHM07VXZHDD-r5yn3','payment',2,1,'01MBGGDZ28CCHM07VXZHDD','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"amount":45000,"currency":"EUR","refunds":"01MBGGDZ28CCHM07VXZHDD-p","reference":"SBX-ZHDD-R5YN3"}');
INSERT INTO sagakit_records VALUES(20,'01MBGGDZ30S8J73F6401ZC','trip',8,0,'','','',1799072563260,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","endsAt":"2028-01-04T14:07:41.152Z","updatedAt":1799071663260,"legs":[{"id":"flight","kind":"flight","code":"refunding","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-3F6401ZC-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-3F6401ZC-2"}],"changes":[{"state":"done","at":1799071661152,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-3F6401ZC-P","refundDecided":true}}],"cancellation":{"refundDecided":true},"refunds":[{"suffix":"r5yn3","charge":"p","amount":45000,"state":"sent"}],"settlements":[{"legs":["flight","hotel"]}],"waits":[{"for":"refund","of":"r5yn3","since":1799071663260}]},"deadlines":[{"name":"attention","at":1799072563260}]}');
INSERT INTO sagakit_records VALUES(21,'01MBGGDZ30S8J73F6401ZC-p','payment',6,2,'01MBGGDZ30S8J73F6401ZC','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-3F6401ZC-P"}');
INSERT INTO sagakit_records VALUES(22,'01MBGGDZ30S8J73F6401ZC-1','flight',4,2,'01MBGGDZ30S8J73F6401ZC','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830607661,"leg":{"kind":"flight"},"reference":"SBX-3F6401ZC-1"}');
INSERT INTO sagakit_records VALUES(23,'01MBGGDZ30S8J73F6401ZC-2','hotel',4,2,'01MBGGDZ30S8J73F6401ZC','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830607661,"leg":{"kind":"hotel"},"reference":"SBX-3F6401ZC-2"}');
INSERT INTO sagakit_records VALUES(24,'01MBGGDZ360SPAGSYJG4F2','trip',7,0,'','','',1799072563265,0,0,0,'','','{"state":{"status":"cancelling","reason":"flight_cancelled","shortForm":true,"order":"parallel","endsAt":"2028-01-04T14:07:41.158Z","updatedAt":1799071663267,"legs":[{"id":"flight","kind":"flight","code":"noticed","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"withdrawn","reference":"SBX-GSYJG4F2-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-GSYJG4F2-2"},{"id":"car","kind":"car","code":"C","suffix":"3","want":"released","seq":1,"standing":"confirmed","reference":"SBX-GSYJG4F2-3"}],"changes":[{"state":"done","at":1799071661158}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel","car"]}],"waits":[{"for":"cancellation","of":"3","since":1799071663265}]},"deadlines":[{"name":"attention","at":1799072563265}]}');
INSERT INTO sagakit_records VALUES(25,'01MBGGDZ360SPAGSYJG4F2-1','flight',4,2,'01MBGGDZ360SPAGSYJG4F2','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"withdrawn","generation":2,"seq":2,"watchUntil":1830607661,"leg":{"kind":"flight"},"reference":"SBX-GSYJG4F2-1"}');
INSERT INTO sagakit_records VALUES(26,'01MBGGDZ360SPAGSYJG4F2-2','hotel',4,2,'01MBGGDZ360SPAGSYJG4F2','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830607661,"leg":{"kind":"hotel"},"reference":"SBX-GSYJG4F2-2"}');
INSERT INTO sagakit_records VALUES(27,'01MBGGDZ360SPAGSYJG4F2-3','car',3,1,'01MBGGDZ360SPAGSYJG4F2','','',1799071663265,0,0,0,'','','{"want":"released","known":"confirmed","generation":2,"seq":1,"watchUntil":1830607661,"leg":{"kind":"car"},"reference":"SBX-GSYJG4F2-3"}');
INSERT INTO sagakit_records VALUES(28,'01MBGGDZ384ZDPFF8RCQMT','trip',6,0,'','','',4952671663255,0,0,0,'','','{"state":{"status":"confirmed","order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799071663255,"legs":[{"id":"flight","kind":"flight","code":"changing","suffix":"1","essential":true,"price":20000,"terms":{"fees":[{"fee":1250}]},"wave":2,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-FF8RCQMT-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"price":25000,"terms":{"fees":[]},"droppedBy":1,"wave":-1,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-FF8RCQMT-2"},{"id":"hotel-2","kind":"hotel","code":"H","suffix":"bkgfg","essential":true,"price":30000,"terms":{"fees":[]},"addedBy":1,"wave":-1}],"changes":[{"state":"done","at":1799071661160,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-FF8RCQMT-P"}},{"state":"booking","at":1799071663255,"key":"2kfC9FCk+dU42G1gDVUUmg==","fingerprint":"Th38CTsZYMQw54+VyAiXBg==","charge":{"suffix":"phw23","amount":30000,"want":"held"}}]},"deadlines":[{"name":"booking","at":4952671663255}],"keys":[["flightCode","changing"],["hotelCode","H"]]}');
INSERT INTO sagakit_records VALUES(29,'01MBGGDZ384ZDPFF8RCQMT-p','payment',5,2,'01MBGGDZ384ZDPFF8RCQMT','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-FF8RCQMT-P"}');
INSERT INTO sagakit_records VALUES(30,'01MBGGDZ384ZDPFF8RCQMT-2','hotel',2,1,'01MBGGDZ384ZDPFF8RCQMT','','',4952671661162,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-FF8RCQMT-2"}');
INSERT INTO sagakit_records VALUES(31,'01MBGGDZ384ZDPFF8RCQMT-1','flight',2,1,'01MBGGDZ384ZDPFF8RCQMT','','',4952671661163,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-FF8RCQMT-1"}');
INSERT INTO sagakit_records VALUES(32,'01MBGGDZ3E69C63883HCG8','trip',7,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799071661174,"legs":[{"id":"flight","kind":"flight","code":"disrupted","suffix":"1","essential":true,"price":20000,"terms":{"fees":[{"fee":1250}]},"wave":2,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-3883HCG8-1"},{"id":"hotel","kind":"hotel","code":"CLOSED","suffix":"2","essential":true,"price":25000,"terms":{"fees":[]},"wave":-1,"want":"released","seq":2,"standing":"released","end":"withdrawn","reference":"SBX-3883HCG8-2"}],"changes":[{"state":"done","at":1799071661166,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-3883HCG8-P"}}]},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","disrupted"]]}');
INSERT INTO sagakit_records VALUES(33,'01MBGGDZ3E69C63883HCG8-p','payment',5,2,'01MBGGDZ3E69C63883HCG8','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-3883HCG8-P"}');
INSERT INTO sagakit_records VALUES(34,'01MBGGDZ3E69C63883HCG8-2','hotel',4,2,'01MBGGDZ3E69C63883HCG8','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"withdrawn","generation":2,"seq":2,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-3883HCG8-2"}');
INSERT INTO sagakit_records VALUES(35,'01MBGGDZ3E69C63883HCG8-1','flight',2,1,'01MBGGDZ3E69C63883HCG8','','',4952671661169,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-3883HCG8-1"}');
INSERT INTO sagakit_records VALUES(36,'01MBGGDZ3RSAWJVHFT6AZE','trip',4,0,'','','',1799072563261,0,0,0,'','','{"state":{"status":"aborting","reason":"customer_cancelled","shortForm":true,"order":"sequential","endsAt":"2028-01-04T14:07:41.176Z","updatedAt":1799071663261,"legs":[{"id":"flight","kind":"flight","code":"aborting","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-VHFT6AZE-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"wave":1,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-VHFT6AZE-2"},{"id":"car","kind":"car","code":"SILENT","suffix":"3","wave":2,"want":"released"}],"changes":[{"state":"undoing","reason":"customer_cancelled","at":1799071661176}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel","car"]}],"waits":[{"for":"cancellation","of":"3","since":1799071663261}]},"deadlines":[{"name":"attention","at":1799072563261}]}');
INSERT INTO sagakit_records VALUES(37,'01MBGGDZ3RSAWJVHFT6AZE-1','flight',2,1,'01MBGGDZ3RSAWJVHFT6AZE','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830607661,"leg":{"kind":"flight"},"reference":"SBX-VHFT6AZE-1"}');
INSERT INTO sagakit_records VALUES(38,'01MBGGDZ3S9CCN49KKB8KC','trip',4,0,'','','',4952671661177,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799071663231,"legs":[{"id":"flight","kind":"flight","code":"capturing","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-49KKB8KC-1"},{"id":"hotel","kind":"hotel","code":"SLOW","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-49KKB8KC-2"}],"changes":[{"state":"booking","at":1799071661177,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":1,"standing":"held","reference":"SBX-49KKB8KC-P"}}]},"deadlines":[{"name":"booking","at":4952671661177}],"keys":[["flightCode","capturing"],["hotelCode","SLOW"]]}');
INSERT INTO sagakit_records VALUES(39,'01MBGGDZ3S9CCN49KKB8KC-p','payment',4,1,'01MBGGDZ3S9CCN49KKB8KC','','',1799071663231,0,0,0,'','','{"want":"confirmed","known":"held","generation":2,"seq":1,"amount":45000,"currency":"EUR","reference":"SBX-49KKB8KC-P"}');
INSERT INTO sagakit_records VALUES(40,'01MBGGDZ3RSAWJVHFT6AZE-2','hotel',2,1,'01MBGGDZ3RSAWJVHFT6AZE','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830607661,"leg":{"kind":"hotel"},"reference":"SBX-VHFT6AZE-2"}');
INSERT INTO sagakit_records VALUES(41,'01MBGGDZ3RSAWJVHFT6AZE-3','car',91,45,'01MBGGDZ3RSAWJVHFT6AZE','','',1799071663261,0,0,0,'','','{"want":"released","known":"pending","generation":2,"watchUntil":1830607661,"leg":{"kind":"car"}}');
INSERT INTO sagakit_records VALUES(42,'01MBGGDZ3S9CCN49KKB8KC-1','flight',2,1,'01MBGGDZ3S9CCN49KKB8KC','','',4952671661180,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-49KKB8KC-1"}');
INSERT INTO sagakit_records VALUES(43,'01MBGGDZ3S9CCN49KKB8KC-2','hotel',92,46,'01MBGGDZ3S9CCN49KKB8KC','','',4952671663231,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-49KKB8KC-2"}');
INSERT INTO sagakit_records VALUES(44,'01MBGGE14N6WC2HZPS3JVE','trip',1,0,'','','',4952671663253,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","currency":"EUR","fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799071663253,"legs":[{"id":"flight","kind":"flight","code":"authorizing","suffix":"1","essential":true},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"details":{"beds":2}}],"changes":[{"state":"booking","at":1799071663253,"charge":{"suffix":"p","amount":45000,"want":"held"}}]},"deadlines":[{"name":"booking","at":4952671663253}],"keys":[["flightCode","authorizing"],["hotelCode","H"]]}');
INSERT INTO sagakit_records VALUES(45,'01MBGGE14N6WC2HZPS3JVE-p','payment',2,0,'01MBGGE14N6WC2HZPS3JVE','','',1799071663253,0,0,0,'','','{"want":"held","generation":1,"amount":45000,"currency":"EUR","token":"card"}');
INSERT INTO sagakit_records VALUES(46,'01MBGGDZ384ZDPFF8RCQMT-phw23','payment',2,0,'01MBGGDZ384ZDPFF8RCQMT','','',1799071663255,0,0,0,'','','{"want":"held","generation":1,"amount":30000,"currency":"EUR","token":"tok_s3cret"}');
INSERT INTO sagakit_records VALUES(47,'01MBGGDZ30S8J73F6401ZC-r5yn3','payment',1,0,'01MBGGDZ30S8J73F6401ZC','','',1799071663260,0,0,0,'','','{"want":"held","generation":1,"amount":45000,"currency":"EUR","refunds":"01MBGGDZ30S8J73F6401ZC-p"}');
INSERT INTO sagakit_records VALUES(50,'01MBGGE1516WGRDEK508CQ','trip.broadcast',1,0,'01MBGGE151XPV9FEH00ZFB','FlightWithdrawn','',0,0,0,1,'no saga was found: FlightWithdrawn for trip.flightCode "NOBODY"','','{"key":"trip.flightCode","value":"NOBODY","after":0,"last":0,"payload":{"of":"flight","supplier":"flight","code":"NOBODY","at":1799071663265}}');
INSERT INTO sagakit_records VALUES(51,'01MBGGE153CPR5DZ8TJY3V','trip',2,0,'','','',1799071665000,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","endsAt":"2028-01-04T14:07:43.267Z","updatedAt":1799071663270,"legs":[{"id":"flight","kind":"flight","code":"pending","suffix":"1","essential":true,"want":"held"},{"id":"hotel","kind":"hotel","code":"SILENT","suffix":"2","essential":true,"want":"held"}],"changes":[{"state":"booking","at":1799071663267}]},"deadlines":[{"name":"booking","at":1799071665000}],"keys":[["flightCode","pending"],["hotelCode","SILENT"]]}');
INSERT INTO sagakit_records VALUES(52,'01MBGGE153CPR5DZ8TJY3V-1','flight',1,0,'01MBGGE153CPR5DZ8TJY3V','','',1799071663267,5525879331724713734,0,0,'','','{"want":"held","generation":1,"watchUntil":1830607663,"leg":{"kind":"flight"},"request":{"kind":"flight","code":"pending"}}');
INSERT INTO sagakit_records VALUES(53,'01MBGGE153CPR5DZ8TJY3V-2','hotel',2,1,'01MBGGE153CPR5DZ8TJY3V','','',1799071663276,0,0,0,'','','{"want":"held","known":"pending","generation":1,"tries":1,"watchUntil":1830607663,"leg":{"kind":"hotel"},"request":{"kind":"hotel","code":"SILENT"}}');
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
INSERT INTO sagakit_keys VALUES('trip.flightCode','pending',51);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',4);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',28);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',44);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SILENT',51);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SLOW',38);
CREATE TABLE sagakit_history (
    seq     INTEGER PRIMARY KEY,
    flow    TEXT    NOT NULL,
    at      INTEGER NOT NULL,
    entries TEXT    NOT NULL
) STRICT;
INSERT INTO sagakit_history VALUES(1,'01MBGGDY0YCW7A39WC4T0Z',1799071660062,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(2,'01MBGGDY0YCW7A39WC4T0Z',1799071660066,replace('<	FlightBooked	"SBX-39WC4T0Z-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(3,'01MBGGDY0YCW7A39WC4T0Z',1799071660066,replace('<	HotelRejected	"no places are left"\n>	CancelFlight\n>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(4,'01MBGGDY0YCW7A39WC4T0Z',1799071660068,replace('<	FlightCancelled\n>	AbortTrip	"hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(5,'01MBGGDY167E7T95TFSWNV',1799071660070,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(6,'01MBGGDY167E7T95TFSWNV',1799071660072,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(7,'01MBGGDY167E7T95TFSWNV',1799071660073,replace('<	FlightBooked	"SBX-95TFSWNV-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(8,'01MBGGDY167E7T95TFSWNV',1799071660073,replace('<	HotelBooked	"SBX-95TFSWNV-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(9,'01MBGGDY167E7T95TFSWNV',1799071660075,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(10,'01MBGGDY1C61A8M5TC4X50',1799071660076,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(11,'01MBGGDY1C61A8M5TC4X50',1799071660078,replace('<	HotelBooked	"SBX-M5TC4X50-2"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(12,'01MBGGDY1C61A8M5TC4X50',1799071660078,replace('<	FlightBooked	"SBX-M5TC4X50-1"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(13,'01MBGGDY1C61A8M5TC4X50',1799071661091,replace('deadline	end\n>	CompleteTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(14,'01MBGGDZ28CCHM07VXZHDD',1799071661128,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(15,'01MBGGDZ28CCHM07VXZHDD',1799071661131,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(16,'01MBGGDZ28CCHM07VXZHDD',1799071661132,replace('<	FlightBooked	"SBX-07VXZHDD-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(17,'01MBGGDZ28CCHM07VXZHDD',1799071661132,replace('<	HotelBooked	"SBX-07VXZHDD-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(18,'01MBGGDZ28CCHM07VXZHDD',1799071661134,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(19,'01MBGGDZ2GQ079P9KBQ16P',1799071661136,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(20,'01MBGGDZ2GQ079P9KBQ16P',1799071661137,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(21,'01MBGGDZ2GQ079P9KBQ16P',1799071661139,replace('<	HotelBooked	"SBX-P9KBQ16P-2"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(22,'01MBGGDZ2GQ079P9KBQ16P',1799071661139,replace('<	FlightBooked	"SBX-P9KBQ16P-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(23,'01MBGGDZ2GQ079P9KBQ16P',1799071661140,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(24,'01MBGGDZ28CCHM07VXZHDD',1799071661142,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(25,'01MBGGDZ2GQ079P9KBQ16P',1799071661143,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(26,'01MBGGDZ28CCHM07VXZHDD',1799071661143,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(27,'01MBGGDZ28CCHM07VXZHDD',1799071661144,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(28,'01MBGGDZ2GQ079P9KBQ16P',1799071661145,replace('<	HotelCancelRefused	"this booking cannot be cancelled"\n>	UpdateTrip	"cancelling: customer_cancelled"\n>	FlagTrip	"hotel: the cancellation was refused: this booking cannot be cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(29,'01MBGGDZ2GQ079P9KBQ16P',1799071661145,replace('<	FlightCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(30,'01MBGGDZ28CCHM07VXZHDD',1799071661146,replace('<	PaymentRefunded	"45000"\n>	CancelTrip	"customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(31,'01MBGGDZ30S8J73F6401ZC',1799071661152,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(32,'01MBGGDZ30S8J73F6401ZC',1799071661153,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(33,'01MBGGDZ30S8J73F6401ZC',1799071661155,replace('<	HotelBooked	"SBX-3F6401ZC-2"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(34,'01MBGGDZ30S8J73F6401ZC',1799071661155,replace('<	FlightBooked	"SBX-3F6401ZC-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(35,'01MBGGDZ30S8J73F6401ZC',1799071661156,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(36,'01MBGGDZ360SPAGSYJG4F2',1799071661158,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(37,'01MBGGDZ360SPAGSYJG4F2',1799071661159,replace('<	FlightBooked	"SBX-GSYJG4F2-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(38,'01MBGGDZ360SPAGSYJG4F2',1799071661159,replace('<	CarBooked	"SBX-GSYJG4F2-3"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(39,'01MBGGDZ360SPAGSYJG4F2',1799071661159,replace('<	HotelBooked	"SBX-GSYJG4F2-2"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(40,'01MBGGDZ384ZDPFF8RCQMT',1799071661160,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(41,'01MBGGDZ384ZDPFF8RCQMT',1799071661161,replace('<	PaymentAuthorized\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(42,'01MBGGDZ384ZDPFF8RCQMT',1799071661163,replace('<	HotelBooked	"SBX-FF8RCQMT-2"\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(43,'01MBGGDZ384ZDPFF8RCQMT',1799071661164,replace('<	FlightBooked	"SBX-FF8RCQMT-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(44,'01MBGGDZ384ZDPFF8RCQMT',1799071661164,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(45,'01MBGGDZ3E69C63883HCG8',1799071661166,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(46,'01MBGGDZ3E69C63883HCG8',1799071661167,replace('<	PaymentAuthorized\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(47,'01MBGGDZ3E69C63883HCG8',1799071661168,replace('<	HotelBooked	"SBX-3883HCG8-2"\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(48,'01MBGGDZ3E69C63883HCG8',1799071661169,replace('<	FlightBooked	"SBX-3883HCG8-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(49,'01MBGGDZ3E69C63883HCG8',1799071661170,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(50,'01MBGGDZ3K3CXP8692VZXK',1799071661171,replace('<	HotelWithdrawn	"CLOSED"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(51,'01MBGGDZ3E69C63883HCG8',1799071661173,replace('<	HotelWithdrawn	"CLOSED"\n>	WithdrawHotel\n<	HotelCancelled\n>	UpdateTrip\n>	AnnounceTripDisruption\n>	FlagTrip	"hotel: the supplier has cancelled it"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(52,'01MBGGDZ3E69C63883HCG8',1799071661174,replace('>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(53,'01MBGGDZ3RSAWJVHFT6AZE',1799071661176,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(54,'01MBGGDZ3S9CCN49KKB8KC',1799071661177,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(55,'01MBGGDZ3RSAWJVHFT6AZE',1799071661178,replace('<	FlightBooked	"SBX-VHFT6AZE-1"\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(56,'01MBGGDZ3RSAWJVHFT6AZE',1799071661179,replace('<	HotelBooked	"SBX-VHFT6AZE-2"\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(57,'01MBGGDZ3S9CCN49KKB8KC',1799071661179,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(58,'01MBGGDZ3S9CCN49KKB8KC',1799071661180,replace('<	FlightBooked	"SBX-49KKB8KC-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(59,'01MBGGDZ3S9CCN49KKB8KC',1799071663231,replace('<	HotelBooked	"SBX-49KKB8KC-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(60,'01MBGGE14N6WC2HZPS3JVE',1799071663253,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(61,'01MBGGDZ384ZDPFF8RCQMT',1799071663255,replace('>	RequestTripChange	"add hotel, drop hotel, charge 30000"\n<	TripChangeRequested\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(62,'01MBGGDZ30S8J73F6401ZC',1799071663258,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(63,'01MBGGDZ30S8J73F6401ZC',1799071663260,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(64,'01MBGGDZ30S8J73F6401ZC',1799071663260,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(65,'01MBGGDZ3RSAWJVHFT6AZE',1799071663261,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelCar\n>	UpdateTrip	"aborting: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(66,'01MBGGE14ZZ973BYVF3GAP',1799071663263,replace('<	FlightWithdrawn	"noticed"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(67,'01MBGGE151XPV9FEH00ZFB',1799071663265,replace('<	FlightWithdrawn	"NOBODY"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(68,'01MBGGDZ360SPAGSYJG4F2',1799071663265,replace('<	FlightWithdrawn	"noticed"\n>	WithdrawFlight\n<	FlightCancelled\n>	CancelCar\n>	CancelHotel\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(69,'01MBGGDZ360SPAGSYJG4F2',1799071663266,replace('>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(70,'01MBGGE153CPR5DZ8TJY3V',1799071663267,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(71,'01MBGGDZ360SPAGSYJG4F2',1799071663267,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(72,'01MBGGE153CPR5DZ8TJY3V',1799071663270,replace('operator	MoveTripDeadline	"to 2027-01-04T14:07:45Z"\n<	TripDeadlineMoved\n>	UpdateTrip\n','\n',char(10)));
CREATE TABLE sagakit_inbox (
    id TEXT    NOT NULL PRIMARY KEY,
    at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE TABLE sagakit_leases (
    holder INTEGER PRIMARY KEY,
    expires_at  INTEGER NOT NULL
) STRICT;
CREATE TABLE sagakit_paused (queue TEXT NOT NULL PRIMARY KEY) STRICT;
INSERT INTO sagakit_paused VALUES('payment');
INSERT INTO sagakit_paused VALUES('car');
CREATE TABLE sagakit_database (id TEXT NOT NULL) STRICT;
INSERT INTO sagakit_database VALUES('bf24a16b866dd19d');
CREATE TABLE trips_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO trips_migrations VALUES(1,0,1,'2027-01-04 14:07:40');
INSERT INTO trips_migrations VALUES(2,1,1,'2027-01-04 14:07:40');
INSERT INTO trips_migrations VALUES(3,2,1,'2027-01-04 14:07:40');
INSERT INTO trips_migrations VALUES(4,3,1,'2027-01-04 14:07:40');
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
INSERT INTO trips VALUES(1,'01MBGGDY0YCW7A39WC4T0Z',X'6b',X'b79c768a44aae8d0404c11c0c837825c','aborted','','','',1799071660062,1799071660068,'{}');
INSERT INTO trips VALUES(2,'01MBGGDY167E7T95TFSWNV',NULL,NULL,'confirmed','','','zoe@example.com',1799071660070,1799071660075,'{"customer":{"name":"Zoë","email":"zoe@example.com"}}');
INSERT INTO trips VALUES(3,'01MBGGDY1C61A8M5TC4X50',NULL,NULL,'completed','','','',1799071660076,1799071660078,'{}');
INSERT INTO trips VALUES(4,'01MBGGDZ28CCHM07VXZHDD',NULL,NULL,'cancelled','','','',1799071661128,1799071661134,'{}');
INSERT INTO trips VALUES(5,'01MBGGDZ2GQ079P9KBQ16P',NULL,NULL,'cancelling','hotel: the cancellation was refused: this booking cannot be cancelled','','',1799071661136,1799071661140,'{}');
INSERT INTO trips VALUES(6,'01MBGGDZ30S8J73F6401ZC',NULL,NULL,'cancelling','','','',1799071661152,1799071661156,'{}');
INSERT INTO trips VALUES(7,'01MBGGDZ360SPAGSYJG4F2',NULL,NULL,'cancelling','','','',1799071661158,1799071661159,'{}');
INSERT INTO trips VALUES(8,'01MBGGDZ384ZDPFF8RCQMT',NULL,NULL,'confirmed','','','',1799071661160,1799071661164,'{}');
INSERT INTO trips VALUES(9,'01MBGGDZ3E69C63883HCG8',NULL,NULL,'confirmed','hotel: the supplier has cancelled it','','',1799071661166,1799071661170,'{}');
INSERT INTO trips VALUES(10,'01MBGGDZ3RSAWJVHFT6AZE',NULL,NULL,'aborting','','','',1799071661176,0,'{}');
INSERT INTO trips VALUES(11,'01MBGGDZ3S9CCN49KKB8KC',NULL,NULL,'pending','','','',1799071661177,0,'{}');
INSERT INTO trips VALUES(12,'01MBGGE14N6WC2HZPS3JVE',NULL,NULL,'pending','','','',1799071663253,0,'{"legs":[{},{"details":{"beds":2}}]}');
INSERT INTO trips VALUES(13,'01MBGGE153CPR5DZ8TJY3V',NULL,NULL,'pending','','','',1799071663267,0,'{}');
CREATE TABLE trips_terms (
    term TEXT    NOT NULL,
    seq  INTEGER NOT NULL,
    PRIMARY KEY (term, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO trips_terms VALUES('# SBX-07VXZHDD-1',4);
INSERT INTO trips_terms VALUES('# SBX-07VXZHDD-2',4);
INSERT INTO trips_terms VALUES('# SBX-07VXZHDD-P',4);
INSERT INTO trips_terms VALUES('# SBX-3883HCG8-1',9);
INSERT INTO trips_terms VALUES('# SBX-3883HCG8-2',9);
INSERT INTO trips_terms VALUES('# SBX-3883HCG8-P',9);
INSERT INTO trips_terms VALUES('# SBX-39WC4T0Z-1',1);
INSERT INTO trips_terms VALUES('# SBX-3F6401ZC-1',6);
INSERT INTO trips_terms VALUES('# SBX-3F6401ZC-2',6);
INSERT INTO trips_terms VALUES('# SBX-3F6401ZC-P',6);
INSERT INTO trips_terms VALUES('# SBX-49KKB8KC-1',11);
INSERT INTO trips_terms VALUES('# SBX-49KKB8KC-2',11);
INSERT INTO trips_terms VALUES('# SBX-49KKB8KC-P',11);
INSERT INTO trips_terms VALUES('# SBX-95TFSWNV-1',2);
INSERT INTO trips_terms VALUES('# SBX-95TFSWNV-2',2);
INSERT INTO trips_terms VALUES('# SBX-95TFSWNV-P',2);
INSERT INTO trips_terms VALUES('# SBX-FF8RCQMT-1',8);
INSERT INTO trips_terms VALUES('# SBX-FF8RCQMT-2',8);
INSERT INTO trips_terms VALUES('# SBX-FF8RCQMT-P',8);
INSERT INTO trips_terms VALUES('# SBX-GSYJG4F2-1',7);
INSERT INTO trips_terms VALUES('# SBX-GSYJG4F2-2',7);
INSERT INTO trips_terms VALUES('# SBX-GSYJG4F2-3',7);
INSERT INTO trips_terms VALUES('# SBX-M5TC4X50-1',3);
INSERT INTO trips_terms VALUES('# SBX-M5TC4X50-2',3);
INSERT INTO trips_terms VALUES('# SBX-P9KBQ16P-1',5);
INSERT INTO trips_terms VALUES('# SBX-P9KBQ16P-2',5);
INSERT INTO trips_terms VALUES('# SBX-P9KBQ16P-P',5);
INSERT INTO trips_terms VALUES('# SBX-VHFT6AZE-1',10);
INSERT INTO trips_terms VALUES('# SBX-VHFT6AZE-2',10);
INSERT INTO trips_terms VALUES('# SBX-ZHDD-R5YN3',4);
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
INSERT INTO trips_ledger VALUES(1,1799071660075,'01MBGGDY167E7T95TFSWNV','','charge',45000,'EUR','p','','SBX-95TFSWNV-P');
INSERT INTO trips_ledger VALUES(2,1799071661134,'01MBGGDZ28CCHM07VXZHDD','','charge',45000,'EUR','p','','SBX-07VXZHDD-P');
INSERT INTO trips_ledger VALUES(3,1799071661140,'01MBGGDZ2GQ079P9KBQ16P','','charge',45000,'EUR','p','','SBX-P9KBQ16P-P');
INSERT INTO trips_ledger VALUES(4,1799071661146,'01MBGGDZ28CCHM07VXZHDD','','refund',45000,'EUR','r5yn3','','SBX-ZHDD-R5YN3');
INSERT INTO trips_ledger VALUES(5,1799071661156,'01MBGGDZ30S8J73F6401ZC','','charge',45000,'EUR','p','','SBX-3F6401ZC-P');
INSERT INTO trips_ledger VALUES(6,1799071661164,'01MBGGDZ384ZDPFF8RCQMT','','charge',45000,'EUR','p','','SBX-FF8RCQMT-P');
INSERT INTO trips_ledger VALUES(7,1799071661170,'01MBGGDZ3E69C63883HCG8','','charge',45000,'EUR','p','','SBX-3883HCG8-P');
CREATE TABLE supplier_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO supplier_migrations VALUES(1,0,1,'2027-01-04 14:07:40');
INSERT INTO supplier_migrations VALUES(2,1,1,'2027-01-04 14:07:40');
CREATE TABLE supplier_callbacks (
    supplier    TEXT   NOT NULL,
    id          TEXT   NOT NULL,
    received_at BIGINT NOT NULL,
    PRIMARY KEY (supplier, id)
);
INSERT INTO supplier_callbacks VALUES('hotel','01MBGGDZ3K5WB4JHB3T3RP',1799071661171);
INSERT INTO supplier_callbacks VALUES('flight','01MBGGE14ZMPAFZ1QMW23M',1799071663263);
INSERT INTO supplier_callbacks VALUES('flight','01MBGGE1514E0MGHXRBZTZ',1799071663265);
CREATE TABLE sandbox_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sandbox_migrations VALUES(1,0,1,'2027-01-04 14:07:40');
INSERT INTO sandbox_migrations VALUES(2,1,1,'2027-01-04 14:07:40');
INSERT INTO sandbox_migrations VALUES(3,2,1,'2027-01-04 14:07:40');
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
INSERT INTO sandbox_bookings VALUES('01MBGGDY0YCW7A39WC4T0Z-1','flight','aborted','cancelled',1,1799071660065,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDY0YCW7A39WC4T0Z-2','hotel','FULL','rejected',1,1799071660065,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDY167E7T95TFSWNV-1','flight','confirmed','booked',1,1799071660072,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDY167E7T95TFSWNV-2','hotel','H','booked',1,1799071660072,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDY1C61A8M5TC4X50-2','hotel','H','booked',1,1799071660077,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDY1C61A8M5TC4X50-1','flight','completed','booked',1,1799071660077,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ28CCHM07VXZHDD-2','hotel','H','cancelled',1,1799071661132,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ28CCHM07VXZHDD-1','flight','cancelled','cancelled',1,1799071661132,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ2GQ079P9KBQ16P-1','flight','flagged','cancelled',1,1799071661138,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ2GQ079P9KBQ16P-2','hotel','NOCANCEL','booked',1,1799071661138,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ30S8J73F6401ZC-1','flight','refunding','cancelled',1,1799071661154,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ30S8J73F6401ZC-2','hotel','H','cancelled',1,1799071661154,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ360SPAGSYJG4F2-1','flight','noticed','cancelled',1,1799071661158,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ360SPAGSYJG4F2-2','hotel','H','cancelled',1,1799071661158,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ360SPAGSYJG4F2-3','car','C','booked',1,1799071661158,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ384ZDPFF8RCQMT-2','hotel','H','booked',1,1799071661162,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ384ZDPFF8RCQMT-1','flight','changing','booked',1,1799071661163,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ3E69C63883HCG8-2','hotel','CLOSED','cancelled',1,1799071661167,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ3E69C63883HCG8-1','flight','disrupted','booked',1,1799071661168,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ3RSAWJVHFT6AZE-1','flight','aborting','booked',1,1799071661177,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ3RSAWJVHFT6AZE-2','hotel','H','booked',1,1799071661178,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ3RSAWJVHFT6AZE-3','car','SILENT','pending',1,1799071661180,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ3S9CCN49KKB8KC-2','hotel','SLOW','booked',1,1799071661180,0);
INSERT INTO sandbox_bookings VALUES('01MBGGDZ3S9CCN49KKB8KC-1','flight','capturing','booked',1,1799071661180,0);
INSERT INTO sandbox_bookings VALUES('01MBGGE153CPR5DZ8TJY3V-2','hotel','SILENT','pending',1,1799071663269,0);
INSERT INTO sandbox_bookings VALUES('01MBGGE153CPR5DZ8TJY3V-1','flight','pending','booked',1,1799071663269,0);
CREATE TABLE sandbox_payments (
    id        TEXT   NOT NULL PRIMARY KEY,
    status    TEXT   NOT NULL,
    amount    BIGINT NOT NULL, behaviour TEXT NOT NULL DEFAULT '', asked_at BIGINT NOT NULL DEFAULT 0);
INSERT INTO sandbox_payments VALUES('01MBGGDY167E7T95TFSWNV-p','captured',45000,'',1799071660071);
INSERT INTO sandbox_payments VALUES('01MBGGDZ28CCHM07VXZHDD-p','captured',45000,'',1799071661130);
INSERT INTO sandbox_payments VALUES('01MBGGDZ2GQ079P9KBQ16P-p','captured',45000,'',1799071661137);
INSERT INTO sandbox_payments VALUES('01MBGGDZ30S8J73F6401ZC-p','captured',45000,'',1799071661153);
INSERT INTO sandbox_payments VALUES('01MBGGDZ384ZDPFF8RCQMT-p','captured',45000,'',1799071661161);
INSERT INTO sandbox_payments VALUES('01MBGGDZ3E69C63883HCG8-p','captured',45000,'',1799071661166);
INSERT INTO sandbox_payments VALUES('01MBGGDZ3S9CCN49KKB8KC-p','authorized',45000,'',1799071661178);
CREATE TABLE sandbox_refunds (
    payment_id TEXT   NOT NULL,
    id         TEXT   NOT NULL,
    amount     BIGINT NOT NULL,
    status     TEXT   NOT NULL,
    PRIMARY KEY (payment_id, id)
);
INSERT INTO sandbox_refunds VALUES('01MBGGDZ28CCHM07VXZHDD-p','01MBGGDZ28CCHM07VXZHDD-r5yn3',45000,'refunded');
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
INSERT INTO service_migrations VALUES(1,0,1,'2027-01-04 14:07:40');
INSERT INTO service_migrations VALUES(2,1,1,'2027-01-04 14:07:40');
INSERT INTO service_migrations VALUES(3,2,1,'2027-01-04 14:07:40');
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
INSERT INTO sqlite_sequence VALUES('sagakit_migrations',3);
INSERT INTO sqlite_sequence VALUES('trips_migrations',4);
INSERT INTO sqlite_sequence VALUES('supplier_migrations',2);
INSERT INTO sqlite_sequence VALUES('sandbox_migrations',3);
INSERT INTO sqlite_sequence VALUES('service_migrations',3);
CREATE UNIQUE INDEX sagakit_records_id ON sagakit_records (id, owner);
CREATE INDEX sagakit_records_due ON sagakit_records (owner, due) WHERE due > 0;
CREATE INDEX sagakit_records_failed ON sagakit_records (id, owner) WHERE failures > 0;
CREATE INDEX sagakit_records_flow ON sagakit_records (flow) WHERE flow <> '';
CREATE INDEX sagakit_history_flow ON sagakit_history (flow);
CREATE INDEX sagakit_inbox_at ON sagakit_inbox (at);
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

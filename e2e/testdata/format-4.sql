PRAGMA foreign_keys=OFF;
BEGIN TRANSACTION;
CREATE TABLE sagakit_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sagakit_migrations VALUES(1,0,1,'2027-01-04 20:38:28');
INSERT INTO sagakit_migrations VALUES(2,1,1,'2027-01-04 20:38:28');
INSERT INTO sagakit_migrations VALUES(3,2,1,'2027-01-04 20:38:28');
INSERT INTO sagakit_migrations VALUES(4,3,1,'2027-01-04 20:38:28');
INSERT INTO sagakit_migrations VALUES(5,4,1,'2027-01-04 20:38:28');
INSERT INTO sagakit_migrations VALUES(6,5,1,'2027-01-04 20:38:28');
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
, priority INTEGER NOT NULL DEFAULT 0, grouped TEXT NOT NULL DEFAULT '', stage TEXT NOT NULL DEFAULT '', changed INTEGER NOT NULL DEFAULT 0) STRICT;
INSERT INTO sagakit_records VALUES(1,'01MBH6SGQ3TT59YAC1M375','trip',4,0,'','','',0,0,0,0,'','','{"state":{"status":"aborted","reason":"hotel_rejected","shortForm":true,"order":"parallel","sandbox":true,"endsAt":"2028-01-04T20:38:28.323Z","updatedAt":1799095108326,"legs":[{"id":"flight","kind":"flight","code":"aborted","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-YAC1M375-1"},{"id":"hotel","kind":"hotel","code":"FULL","suffix":"2","essential":true,"want":"released","seq":1,"standing":"released","end":"rejected","reason":"no places are left"}],"changes":[{"state":"failed","reason":"hotel_rejected","at":1799095108323}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel"]}]},"ended":true}',0,'','-aborted',1799095108000);
INSERT INTO sagakit_records VALUES(2,'01MBH6SGQ3TT59YAC1M375-1','flight',4,2,'01MBH6SGQ3TT59YAC1M375','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830631108,"leg":{"kind":"flight"},"reference":"SBX-YAC1M375-1"}',0,'cvjs9m','',0);
INSERT INTO sagakit_records VALUES(3,'01MBH6SGQ3TT59YAC1M375-2','hotel',2,1,'01MBH6SGQ3TT59YAC1M375','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"rejected","generation":1,"seq":1,"watchUntil":1830631108,"leg":{"kind":"hotel"},"reason":"no places are left","brief":{"code":"FULL"}}',0,'1nmq42c','',0);
INSERT INTO sagakit_records VALUES(4,'01MBH6SGQ7MHT0XDCD2EHM','trip',5,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","shortForm":true,"order":"parallel","currency":"EUR","sandbox":true,"fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799095108330,"legs":[{"id":"flight","kind":"flight","code":"confirmed","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-XDCD2EHM-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-XDCD2EHM-2"}],"changes":[{"state":"done","at":1799095108327,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-XDCD2EHM-P"}}]},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","confirmed"],["hotelCode","H"]]}',0,'','+confirmed',1799095108000);
INSERT INTO sagakit_records VALUES(5,'01MBH6SGQ7MHT0XDCD2EHM-p','payment',5,2,'01MBH6SGQ7MHT0XDCD2EHM','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-XDCD2EHM-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(6,'01MBH6SGQ7MHT0XDCD2EHM-1','flight',2,1,'01MBH6SGQ7MHT0XDCD2EHM','','',4952695108329,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-XDCD2EHM-1","brief":{"currency":"EUR"}}',2,'1jkicik','',0);
INSERT INTO sagakit_records VALUES(7,'01MBH6SGQ7MHT0XDCD2EHM-2','hotel',2,1,'01MBH6SGQ7MHT0XDCD2EHM','','',4952695108329,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-XDCD2EHM-2","brief":{"currency":"EUR"}}',2,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(8,'01MBH6SGQBJATS5NEAJEGM','trip',5,1,'','','',0,0,0,0,'','','{"state":{"status":"completed","shortForm":true,"order":"parallel","sandbox":true,"fixedEnd":true,"endsAt":"2027-01-04T20:38:29.331664Z","updatedAt":1799095109349,"legs":[{"id":"flight","kind":"flight","code":"completed","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-5NEAJEGM-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-5NEAJEGM-2"}],"changes":[{"state":"done","at":1799095108331}]},"ended":true}',0,'','-completed',1799095109000);
INSERT INTO sagakit_records VALUES(9,'01MBH6SGQBJATS5NEAJEGM-1','flight',2,1,'01MBH6SGQBJATS5NEAJEGM','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1799095109,"leg":{"kind":"flight"},"reference":"SBX-5NEAJEGM-1"}',2,'gd1bam','',0);
INSERT INTO sagakit_records VALUES(10,'01MBH6SGQBJATS5NEAJEGM-2','hotel',2,1,'01MBH6SGQBJATS5NEAJEGM','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1799095109,"leg":{"kind":"hotel"},"reference":"SBX-5NEAJEGM-2"}',2,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(11,'01MBH6SHR1Z58925W6BS3X','trip',9,0,'','','',0,0,0,0,'','','{"state":{"status":"cancelled","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","sandbox":true,"endsAt":"2028-01-04T20:38:29.377Z","updatedAt":1799095109389,"legs":[{"id":"flight","kind":"flight","code":"cancelled","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-25W6BS3X-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-25W6BS3X-2"}],"changes":[{"state":"done","at":1799095109377,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-25W6BS3X-P","refundDecided":true}}],"cancellation":{"refundDecided":true},"refunds":[{"suffix":"r5yn3","charge":"p","amount":45000,"state":"made","seq":1,"reference":"SBX-BS3X-R5YN3"}],"settlements":[{"legs":["flight","hotel"]}]},"ended":true}',0,'','-cancelled',1799095109000);
INSERT INTO sagakit_records VALUES(12,'01MBH6SHR1Z58925W6BS3X-p','payment',6,2,'01MBH6SHR1Z58925W6BS3X','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-25W6BS3X-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(13,'01MBH6SHR1Z58925W6BS3X-1','flight',4,2,'01MBH6SHR1Z58925W6BS3X','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830631109,"leg":{"kind":"flight"},"reference":"SBX-25W6BS3X-1","brief":{"currency":"EUR"}}',0,'1xcsf5z','',0);
INSERT INTO sagakit_records VALUES(14,'01MBH6SHR1Z58925W6BS3X-2','hotel',4,2,'01MBH6SHR1Z58925W6BS3X','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830631109,"leg":{"kind":"hotel"},"reference":"SBX-25W6BS3X-2","brief":{"currency":"EUR"}}',0,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(15,'01MBH6SHR6F1R7MPJ3274J','trip',8,0,'','','',1799096009387,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","sandbox":true,"endsAt":"2028-01-04T20:38:29.382Z","updatedAt":1799095109389,"legs":[{"id":"flight","kind":"flight","code":"flagged","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-MPJ3274J-1"},{"id":"hotel","kind":"hotel","code":"NOCANCEL","suffix":"2","essential":true,"want":"released","seq":2,"standing":"confirmed","problem":"the cancellation was refused: this booking cannot be cancelled","reference":"SBX-MPJ3274J-2"}],"changes":[{"state":"done","at":1799095109382,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-MPJ3274J-P"}}],"cancellation":{},"waits":[{"for":"cancellation","of":"2","since":1799095109387}]},"deadlines":[{"name":"attention","at":1799096009387}]}',0,'','+cancelling',1799095109000);
INSERT INTO sagakit_records VALUES(16,'01MBH6SHR6F1R7MPJ3274J-p','payment',5,2,'01MBH6SHR6F1R7MPJ3274J','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-MPJ3274J-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(17,'01MBH6SHR6F1R7MPJ3274J-1','flight',4,2,'01MBH6SHR6F1R7MPJ3274J','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830631109,"leg":{"kind":"flight"},"reference":"SBX-MPJ3274J-1","brief":{"currency":"EUR"}}',0,'6gy0n5','',0);
INSERT INTO sagakit_records VALUES(18,'01MBH6SHR6F1R7MPJ3274J-2','hotel',4,2,'01MBH6SHR6F1R7MPJ3274J','','',0,0,0,0,'','','{"want":"released","known":"confirmed","problem":"the cancellation was refused: this booking cannot be cancelled","generation":2,"seq":2,"watchUntil":1830631109,"leg":{"kind":"hotel"},"reference":"SBX-MPJ3274J-2","brief":{"currency":"EUR"}}',0,'1y0p10x','',0);
INSERT INTO sagakit_records VALUES(19,'01MBH6SHR1Z58925W6BS3X-r5yn3','payment',2,1,'01MBH6SHR1Z58925W6BS3X','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"amount":45000,"currency":"EUR","refunds":"01MBH6SHR1Z58925W6BS3X-p","reference":"SBX-BS3X-R5YN3"}',0,'','',0);
INSERT INTO sagakit_records VALUES(20,'01MBH6SHRH1HDQAZREBJ3A','trip',8,0,'','','',1799096011483,0,0,0,'','','{"state":{"status":"cancelling","reason":"customer_cancelled","shortForm":true,"order":"parallel","currency":"EUR","sandbox":true,"endsAt":"2028-01-04T20:38:29.393Z","updatedAt":1799095111483,"legs":[{"id":"flight","kind":"flight","code":"refunding","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-AZREBJ3A-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-AZREBJ3A-2"}],"changes":[{"state":"done","at":1799095109393,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-AZREBJ3A-P","refundDecided":true}}],"cancellation":{"refundDecided":true},"refunds":[{"suffix":"r5yn3","charge":"p","amount":45000,"state":"sent"}],"settlements":[{"legs":["flight","hotel"]}],"waits":[{"for":"refund","of":"r5yn3","since":1799095111483}]},"deadlines":[{"name":"attention","at":1799096011483}]}',0,'','+cancelling',1799095111000);
INSERT INTO sagakit_records VALUES(21,'01MBH6SHRH1HDQAZREBJ3A-p','payment',6,2,'01MBH6SHRH1HDQAZREBJ3A','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-AZREBJ3A-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(22,'01MBH6SHRH1HDQAZREBJ3A-1','flight',4,2,'01MBH6SHRH1HDQAZREBJ3A','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830631109,"leg":{"kind":"flight"},"reference":"SBX-AZREBJ3A-1","brief":{"currency":"EUR"}}',0,'1u3fqmi','',0);
INSERT INTO sagakit_records VALUES(23,'01MBH6SHRH1HDQAZREBJ3A-2','hotel',4,2,'01MBH6SHRH1HDQAZREBJ3A','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830631109,"leg":{"kind":"hotel"},"reference":"SBX-AZREBJ3A-2","brief":{"currency":"EUR"}}',0,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(24,'01MBH6SHRP7VJ6FYGCYMQ1','trip',7,0,'','','',1799096011485,0,0,0,'','','{"state":{"status":"cancelling","reason":"flight_cancelled","shortForm":true,"order":"parallel","sandbox":true,"endsAt":"2028-01-04T20:38:29.398Z","updatedAt":1799095111488,"legs":[{"id":"flight","kind":"flight","code":"noticed","suffix":"1","essential":true,"want":"released","seq":2,"standing":"released","end":"withdrawn","reference":"SBX-FYGCYMQ1-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"want":"released","seq":2,"standing":"released","end":"undone","reference":"SBX-FYGCYMQ1-2"},{"id":"car","kind":"car","code":"C","suffix":"3","want":"released","seq":1,"standing":"confirmed","reference":"SBX-FYGCYMQ1-3"}],"changes":[{"state":"done","at":1799095109398}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel","car"]}],"waits":[{"for":"cancellation","of":"3","since":1799095111485}]},"deadlines":[{"name":"attention","at":1799096011485}]}',0,'','+cancelling',1799095111000);
INSERT INTO sagakit_records VALUES(25,'01MBH6SHRP7VJ6FYGCYMQ1-1','flight',4,2,'01MBH6SHRP7VJ6FYGCYMQ1','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"withdrawn","generation":2,"seq":2,"watchUntil":1830631109,"leg":{"kind":"flight"},"reference":"SBX-FYGCYMQ1-1"}',0,'1u1b7kl','',0);
INSERT INTO sagakit_records VALUES(26,'01MBH6SHRP7VJ6FYGCYMQ1-2','hotel',4,2,'01MBH6SHRP7VJ6FYGCYMQ1','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"undone","generation":2,"seq":2,"watchUntil":1830631109,"leg":{"kind":"hotel"},"reference":"SBX-FYGCYMQ1-2"}',0,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(27,'01MBH6SHRP7VJ6FYGCYMQ1-3','car',3,1,'01MBH6SHRP7VJ6FYGCYMQ1','','',1799095111485,0,0,0,'','','{"want":"released","known":"confirmed","generation":2,"seq":1,"watchUntil":1830631109,"leg":{"kind":"car"},"reference":"SBX-FYGCYMQ1-3"}',0,'h5qmxz','',0);
INSERT INTO sagakit_records VALUES(28,'01MBH6SHRRDJAGHATMQR9P','trip',6,0,'','','',4952695111479,0,0,0,'','','{"state":{"status":"confirmed","order":"parallel","currency":"EUR","sandbox":true,"fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799095111479,"legs":[{"id":"flight","kind":"flight","code":"changing","suffix":"1","essential":true,"price":20000,"terms":{"fees":[{"fee":1250}]},"wave":2,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-HATMQR9P-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"price":25000,"terms":{"fees":[]},"droppedBy":1,"wave":-1,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-HATMQR9P-2"},{"id":"hotel-2","kind":"hotel","code":"H","suffix":"bkgfg","essential":true,"price":30000,"terms":{"fees":[]},"addedBy":1,"wave":-1}],"changes":[{"state":"done","at":1799095109400,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-HATMQR9P-P"}},{"state":"booking","at":1799095111479,"key":"2kfC9FCk+dU42G1gDVUUmg==","fingerprint":"Th38CTsZYMQw54+VyAiXBg==","charge":{"suffix":"phw23","amount":30000,"want":"held"}}]},"deadlines":[{"name":"booking","at":4952695111479}],"keys":[["flightCode","changing"],["hotelCode","H"]]}',0,'','+confirmed',1799095111000);
INSERT INTO sagakit_records VALUES(29,'01MBH6SHRRDJAGHATMQR9P-p','payment',5,2,'01MBH6SHRRDJAGHATMQR9P','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-HATMQR9P-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(30,'01MBH6SHRRDJAGHATMQR9P-2','hotel',2,1,'01MBH6SHRRDJAGHATMQR9P','','',4952695109402,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-HATMQR9P-2","brief":{"currency":"EUR"}}',2,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(31,'01MBH6SHRRDJAGHATMQR9P-1','flight',2,1,'01MBH6SHRRDJAGHATMQR9P','','',4952695109403,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-HATMQR9P-1","brief":{"currency":"EUR"}}',2,'1ct6vmv','',0);
INSERT INTO sagakit_records VALUES(32,'01MBH6SHRWZ9DND0AZ0AEZ','trip',7,0,'','','',7226582400000,0,0,0,'','','{"state":{"status":"confirmed","order":"parallel","currency":"EUR","sandbox":true,"fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799095109411,"legs":[{"id":"flight","kind":"flight","code":"disrupted","suffix":"1","essential":true,"price":20000,"terms":{"fees":[{"fee":1250}]},"wave":2,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-D0AZ0AEZ-1"},{"id":"hotel","kind":"hotel","code":"CLOSED","suffix":"2","essential":true,"price":25000,"terms":{"fees":[]},"wave":-1,"want":"released","seq":2,"standing":"released","end":"withdrawn","reference":"SBX-D0AZ0AEZ-2"}],"changes":[{"state":"done","at":1799095109405,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":2,"standing":"confirmed","reference":"SBX-D0AZ0AEZ-P"}}]},"deadlines":[{"name":"end","at":7226582400000}],"keys":[["flightCode","disrupted"]]}',0,'','+confirmed',1799095109000);
INSERT INTO sagakit_records VALUES(33,'01MBH6SHRWZ9DND0AZ0AEZ-p','payment',5,2,'01MBH6SHRWZ9DND0AZ0AEZ','','',0,0,0,0,'','','{"want":"confirmed","known":"confirmed","generation":2,"seq":2,"amount":45000,"currency":"EUR","reference":"SBX-D0AZ0AEZ-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(34,'01MBH6SHRWZ9DND0AZ0AEZ-2','hotel',4,2,'01MBH6SHRWZ9DND0AZ0AEZ','','',0,0,0,0,'','','{"want":"released","known":"gone","end":"withdrawn","generation":2,"seq":2,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-D0AZ0AEZ-2","brief":{"currency":"EUR"}}',0,'1vrq6hu','',0);
INSERT INTO sagakit_records VALUES(35,'01MBH6SHRWZ9DND0AZ0AEZ-1','flight',2,1,'01MBH6SHRWZ9DND0AZ0AEZ','','',4952695109407,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-D0AZ0AEZ-1","brief":{"currency":"EUR"}}',2,'1smfxeu','',0);
INSERT INTO sagakit_records VALUES(36,'01MBH6SHS5EM72QFP0A5PH','trip',4,0,'','','',1799096011482,0,0,0,'','','{"state":{"status":"aborting","reason":"customer_cancelled","shortForm":true,"order":"sequential","sandbox":true,"endsAt":"2028-01-04T20:38:29.413Z","updatedAt":1799095111482,"legs":[{"id":"flight","kind":"flight","code":"aborting","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-QFP0A5PH-1"},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"wave":1,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-QFP0A5PH-2"},{"id":"car","kind":"car","code":"SILENT","suffix":"3","wave":2,"want":"released"}],"changes":[{"state":"undoing","reason":"customer_cancelled","at":1799095109413}],"cancellation":{"refundDecided":true},"settlements":[{"legs":["flight","hotel","car"]}],"waits":[{"for":"cancellation","of":"3","since":1799095111482}]},"deadlines":[{"name":"attention","at":1799096011482}]}',0,'','+aborting',1799095111000);
INSERT INTO sagakit_records VALUES(37,'01MBH6SHS5EM72QFP0A5PH-1','flight',2,1,'01MBH6SHS5EM72QFP0A5PH','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830631109,"leg":{"kind":"flight"},"reference":"SBX-QFP0A5PH-1"}',2,'152p1cm','',0);
INSERT INTO sagakit_records VALUES(38,'01MBH6SHS6G7MAQP3DR3QR','trip',4,0,'','','',4952695109414,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","currency":"EUR","sandbox":true,"fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799095111449,"legs":[{"id":"flight","kind":"flight","code":"capturing","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-QP3DR3QR-1"},{"id":"hotel","kind":"hotel","code":"SLOW","suffix":"2","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-QP3DR3QR-2"}],"changes":[{"state":"booking","at":1799095109414,"charge":{"suffix":"p","amount":45000,"want":"confirmed","seq":1,"standing":"held","reference":"SBX-QP3DR3QR-P"}}]},"deadlines":[{"name":"booking","at":4952695109414}],"keys":[["flightCode","capturing"],["hotelCode","SLOW"]]}',0,'','+pending',1799095111000);
INSERT INTO sagakit_records VALUES(39,'01MBH6SHS6G7MAQP3DR3QR-p','payment',4,1,'01MBH6SHS6G7MAQP3DR3QR','','',1799095111449,0,0,0,'','','{"want":"confirmed","known":"held","generation":2,"seq":1,"amount":45000,"currency":"EUR","reference":"SBX-QP3DR3QR-P"}',0,'','',0);
INSERT INTO sagakit_records VALUES(40,'01MBH6SHS5EM72QFP0A5PH-2','hotel',2,1,'01MBH6SHS5EM72QFP0A5PH','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830631109,"leg":{"kind":"hotel"},"reference":"SBX-QFP0A5PH-2"}',2,'1b6a7fz','',0);
INSERT INTO sagakit_records VALUES(41,'01MBH6SHS6G7MAQP3DR3QR-1','flight',2,1,'01MBH6SHS6G7MAQP3DR3QR','','',4952695109417,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"flight"},"reference":"SBX-QP3DR3QR-1","brief":{"currency":"EUR"}}',2,'yn0tdv','',0);
INSERT INTO sagakit_records VALUES(42,'01MBH6SHS6G7MAQP3DR3QR-2','hotel',94,47,'01MBH6SHS6G7MAQP3DR3QR','','',4952695111449,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":7226582400,"leg":{"kind":"hotel"},"reference":"SBX-QP3DR3QR-2","brief":{"currency":"EUR"}}',2,'zopyh','',0);
INSERT INTO sagakit_records VALUES(43,'01MBH6SHS5EM72QFP0A5PH-3','car',85,42,'01MBH6SHS5EM72QFP0A5PH','','',1799095111482,0,0,0,'','','{"want":"released","known":"pending","generation":2,"watchUntil":1830631109,"leg":{"kind":"car"},"brief":{"code":"SILENT"}}',0,'1kf0lxm','',0);
INSERT INTO sagakit_records VALUES(44,'01MBH6SKSPBR1VAK7XB65M','trip',1,0,'','','',4952695111478,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","currency":"EUR","sandbox":true,"fixedEnd":true,"endsAt":"2199-01-01T00:00:00Z","updatedAt":1799095111478,"legs":[{"id":"flight","kind":"flight","code":"authorizing","suffix":"1","essential":true},{"id":"hotel","kind":"hotel","code":"H","suffix":"2","essential":true,"details":{"beds":2}}],"changes":[{"state":"booking","at":1799095111478,"charge":{"suffix":"p","amount":45000,"want":"held"}}]},"deadlines":[{"name":"booking","at":4952695111478}],"keys":[["flightCode","authorizing"],["hotelCode","H"]]}',0,'','+pending',1799095111000);
INSERT INTO sagakit_records VALUES(45,'01MBH6SKSPBR1VAK7XB65M-p','payment',2,0,'01MBH6SKSPBR1VAK7XB65M','','',1799095111478,0,0,0,'','','{"want":"held","generation":1,"amount":45000,"currency":"EUR","token":"card","since":1799095111}',0,'','',0);
INSERT INTO sagakit_records VALUES(46,'01MBH6SHRRDJAGHATMQR9P-phw23','payment',2,0,'01MBH6SHRRDJAGHATMQR9P','','',1799095111479,0,0,0,'','','{"want":"held","generation":1,"amount":30000,"currency":"EUR","token":"tok_s3cret","since":1799095111}',0,'','',0);
INSERT INTO sagakit_records VALUES(47,'01MBH6SHRH1HDQAZREBJ3A-r5yn3','payment',1,0,'01MBH6SHRH1HDQAZREBJ3A','','',1799095111483,0,0,0,'','','{"want":"held","generation":1,"amount":45000,"currency":"EUR","refunds":"01MBH6SHRH1HDQAZREBJ3A-p"}',0,'','',0);
INSERT INTO sagakit_records VALUES(50,'01MBH6SKSXWWCW04PYE16Q','trip.broadcast',1,0,'01MBH6SKSWSC35GN9BVR73','FlightWithdrawn','',0,0,0,1,'no saga was found: FlightWithdrawn for trip.flightCode "NOBODY"','','{"key":"trip.flightCode","value":"NOBODY","after":0,"last":0,"payload":{"of":"flight","supplier":"flight","code":"NOBODY","at":1799095111485}}',0,'','',0);
INSERT INTO sagakit_records VALUES(51,'01MBH6SKSZW95Z08XQ7R5X','trip',3,0,'','','',1799095113000,0,0,0,'','','{"state":{"status":"pending","shortForm":true,"order":"parallel","sandbox":true,"endsAt":"2028-01-04T20:38:31.487Z","updatedAt":1799095111488,"legs":[{"id":"flight","kind":"flight","code":"pending","suffix":"1","essential":true,"want":"held","seq":1,"standing":"confirmed","reference":"SBX-08XQ7R5X-1"},{"id":"hotel","kind":"hotel","code":"SILENT","suffix":"2","essential":true,"want":"held"}],"changes":[{"state":"booking","at":1799095111487}]},"deadlines":[{"name":"booking","at":1799095113000}],"keys":[["flightCode","pending"],["hotelCode","SILENT"]]}',0,'','+pending',1799095111000);
INSERT INTO sagakit_records VALUES(52,'01MBH6SKSZW95Z08XQ7R5X-1','flight',2,1,'01MBH6SKSZW95Z08XQ7R5X','','',0,0,0,0,'','','{"want":"held","known":"confirmed","generation":1,"seq":1,"watchUntil":1830631111,"leg":{"kind":"flight"},"reference":"SBX-08XQ7R5X-1"}',2,'1n1xsc9','',0);
INSERT INTO sagakit_records VALUES(53,'01MBH6SKSZW95Z08XQ7R5X-2','hotel',2,1,'01MBH6SKSZW95Z08XQ7R5X','','',1799095111499,0,0,0,'','','{"want":"held","known":"pending","generation":1,"tries":1,"watchUntil":1830631111,"leg":{"kind":"hotel"},"request":{"kind":"hotel","code":"SILENT"}}',0,'1kf0lxm','',0);
CREATE TABLE sagakit_keys (
    name  TEXT    NOT NULL,
    value TEXT    NOT NULL,
    seq   INTEGER NOT NULL, taken INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (name, value, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO sagakit_keys VALUES('trip.flightCode','authorizing',44,1799095111478601);
INSERT INTO sagakit_keys VALUES('trip.flightCode','capturing',38,1799095109414345);
INSERT INTO sagakit_keys VALUES('trip.flightCode','changing',28,1799095109400524);
INSERT INTO sagakit_keys VALUES('trip.flightCode','confirmed',4,1799095108328001);
INSERT INTO sagakit_keys VALUES('trip.flightCode','disrupted',32,1799095109405066);
INSERT INTO sagakit_keys VALUES('trip.flightCode','pending',51,1799095111487120);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',4,1799095108328001);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',28,1799095109400524);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','H',44,1799095111478601);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SILENT',51,1799095111487120);
INSERT INTO sagakit_keys VALUES('trip.hotelCode','SLOW',38,1799095109414345);
CREATE TABLE sagakit_history (
    seq     INTEGER PRIMARY KEY,
    flow    TEXT    NOT NULL,
    at      INTEGER NOT NULL,
    entries TEXT    NOT NULL
) STRICT;
INSERT INTO sagakit_history VALUES(1,'01MBH6SGQ3TT59YAC1M375',1799095108323,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(2,'01MBH6SGQ3TT59YAC1M375',1799095108325,replace('<	HotelRejected	"no places are left"\n>	CancelFlight\n>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(3,'01MBH6SGQ3TT59YAC1M375',1799095108325,replace('<	FlightBooked	"SBX-YAC1M375-1"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(4,'01MBH6SGQ3TT59YAC1M375',1799095108326,replace('>	UpdateTrip	"aborting: hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(5,'01MBH6SGQ3TT59YAC1M375',1799095108326,replace('<	FlightCancelled\n>	AbortTrip	"hotel_rejected"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(6,'01MBH6SGQ7MHT0XDCD2EHM',1799095108327,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(7,'01MBH6SGQ7MHT0XDCD2EHM',1799095108328,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(8,'01MBH6SGQ7MHT0XDCD2EHM',1799095108329,replace('<	FlightBooked	"SBX-XDCD2EHM-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(9,'01MBH6SGQ7MHT0XDCD2EHM',1799095108329,replace('<	HotelBooked	"SBX-XDCD2EHM-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(10,'01MBH6SGQ7MHT0XDCD2EHM',1799095108330,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(11,'01MBH6SGQBJATS5NEAJEGM',1799095108331,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(12,'01MBH6SGQBJATS5NEAJEGM',1799095108332,replace('<	FlightBooked	"SBX-5NEAJEGM-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(13,'01MBH6SGQBJATS5NEAJEGM',1799095108333,replace('<	HotelBooked	"SBX-5NEAJEGM-2"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(14,'01MBH6SGQBJATS5NEAJEGM',1799095109349,replace('deadline	end\n>	CompleteTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(15,'01MBH6SHR1Z58925W6BS3X',1799095109377,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(16,'01MBH6SHR1Z58925W6BS3X',1799095109378,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(17,'01MBH6SHR1Z58925W6BS3X',1799095109379,replace('<	FlightBooked	"SBX-25W6BS3X-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(18,'01MBH6SHR1Z58925W6BS3X',1799095109380,replace('<	HotelBooked	"SBX-25W6BS3X-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(19,'01MBH6SHR1Z58925W6BS3X',1799095109381,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(20,'01MBH6SHR6F1R7MPJ3274J',1799095109382,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(21,'01MBH6SHR6F1R7MPJ3274J',1799095109383,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(22,'01MBH6SHR6F1R7MPJ3274J',1799095109384,replace('<	FlightBooked	"SBX-MPJ3274J-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(23,'01MBH6SHR6F1R7MPJ3274J',1799095109384,replace('<	HotelBooked	"SBX-MPJ3274J-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(24,'01MBH6SHR6F1R7MPJ3274J',1799095109385,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(25,'01MBH6SHR1Z58925W6BS3X',1799095109386,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(26,'01MBH6SHR6F1R7MPJ3274J',1799095109387,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(27,'01MBH6SHR1Z58925W6BS3X',1799095109387,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(28,'01MBH6SHR1Z58925W6BS3X',1799095109387,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(29,'01MBH6SHR6F1R7MPJ3274J',1799095109388,replace('<	FlightCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(30,'01MBH6SHR6F1R7MPJ3274J',1799095109389,replace('<	HotelCancelRefused	"this booking cannot be cancelled"\n>	UpdateTrip	"cancelling: customer_cancelled"\n>	FlagTrip	"hotel: the cancellation was refused: this booking cannot be cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(31,'01MBH6SHR1Z58925W6BS3X',1799095109389,replace('<	PaymentRefunded	"45000"\n>	CancelTrip	"customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(32,'01MBH6SHRH1HDQAZREBJ3A',1799095109393,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(33,'01MBH6SHRH1HDQAZREBJ3A',1799095109394,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(34,'01MBH6SHRH1HDQAZREBJ3A',1799095109395,replace('<	FlightBooked	"SBX-AZREBJ3A-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(35,'01MBH6SHRH1HDQAZREBJ3A',1799095109396,replace('<	HotelBooked	"SBX-AZREBJ3A-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(36,'01MBH6SHRH1HDQAZREBJ3A',1799095109397,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(37,'01MBH6SHRP7VJ6FYGCYMQ1',1799095109398,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(38,'01MBH6SHRP7VJ6FYGCYMQ1',1799095109399,replace('<	CarBooked	"SBX-FYGCYMQ1-3"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(39,'01MBH6SHRP7VJ6FYGCYMQ1',1799095109399,replace('<	FlightBooked	"SBX-FYGCYMQ1-1"\n>	UpdateTrip\n<	HotelBooked	"SBX-FYGCYMQ1-2"\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(40,'01MBH6SHRRDJAGHATMQR9P',1799095109400,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(41,'01MBH6SHRRDJAGHATMQR9P',1799095109401,replace('<	PaymentAuthorized\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(42,'01MBH6SHRRDJAGHATMQR9P',1799095109402,replace('<	HotelBooked	"SBX-HATMQR9P-2"\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(43,'01MBH6SHRRDJAGHATMQR9P',1799095109403,replace('<	FlightBooked	"SBX-HATMQR9P-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(44,'01MBH6SHRRDJAGHATMQR9P',1799095109404,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(45,'01MBH6SHRWZ9DND0AZ0AEZ',1799095109405,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(46,'01MBH6SHRWZ9DND0AZ0AEZ',1799095109406,replace('<	PaymentAuthorized\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(47,'01MBH6SHRWZ9DND0AZ0AEZ',1799095109406,replace('<	HotelBooked	"SBX-D0AZ0AEZ-2"\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(48,'01MBH6SHRWZ9DND0AZ0AEZ',1799095109407,replace('<	FlightBooked	"SBX-D0AZ0AEZ-1"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(49,'01MBH6SHRWZ9DND0AZ0AEZ',1799095109408,replace('<	PaymentCaptured\n>	ConfirmTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(50,'01MBH6SHS13V2RD61DTS18',1799095109409,replace('<	HotelWithdrawn	"CLOSED"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(51,'01MBH6SHRWZ9DND0AZ0AEZ',1799095109410,replace('<	HotelWithdrawn	"CLOSED"\n>	WithdrawHotel\n<	HotelCancelled\n>	UpdateTrip\n>	AnnounceTripDisruption\n>	FlagTrip	"hotel: the supplier has cancelled it"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(52,'01MBH6SHRWZ9DND0AZ0AEZ',1799095109411,replace('>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(53,'01MBH6SHS5EM72QFP0A5PH',1799095109413,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(54,'01MBH6SHS6G7MAQP3DR3QR',1799095109414,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(55,'01MBH6SHS5EM72QFP0A5PH',1799095109414,replace('<	FlightBooked	"SBX-QFP0A5PH-1"\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(56,'01MBH6SHS6G7MAQP3DR3QR',1799095109416,replace('<	PaymentAuthorized\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(57,'01MBH6SHS5EM72QFP0A5PH',1799095109416,replace('<	HotelBooked	"SBX-QFP0A5PH-2"\n>	BookCar\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(58,'01MBH6SHS6G7MAQP3DR3QR',1799095109417,replace('<	FlightBooked	"SBX-QP3DR3QR-1"\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(59,'01MBH6SHS6G7MAQP3DR3QR',1799095111449,replace('<	HotelBooked	"SBX-QP3DR3QR-2"\n>	CapturePayment\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(60,'01MBH6SKSPBR1VAK7XB65M',1799095111478,replace('>	CreateTrip\n<	TripCreated\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(61,'01MBH6SHRRDJAGHATMQR9P',1799095111479,replace('>	RequestTripChange	"add hotel, drop hotel, charge 30000"\n<	TripChangeRequested\n>	AuthorizePayment\n>	UpdateTrip\n>	KeepPaymentToken\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(62,'01MBH6SHRH1HDQAZREBJ3A',1799095111481,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelHotel\n>	CancelFlight\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(63,'01MBH6SHS5EM72QFP0A5PH',1799095111482,replace('>	RequestTripCancel\n<	TripCancelRequested\n>	CancelCar\n>	UpdateTrip	"aborting: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(64,'01MBH6SHRH1HDQAZREBJ3A',1799095111482,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(65,'01MBH6SHRH1HDQAZREBJ3A',1799095111483,replace('<	FlightCancelled\n>	RefundPayment	"45000"\n>	UpdateTrip	"cancelling: customer_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(66,'01MBH6SKSVJ988VAHP44AX',1799095111483,replace('<	FlightWithdrawn	"noticed"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(67,'01MBH6SKSWSC35GN9BVR73',1799095111485,replace('<	FlightWithdrawn	"NOBODY"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(68,'01MBH6SHRP7VJ6FYGCYMQ1',1799095111485,replace('<	FlightWithdrawn	"noticed"\n>	WithdrawFlight\n<	FlightCancelled\n>	CancelCar\n>	CancelHotel\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(69,'01MBH6SHRP7VJ6FYGCYMQ1',1799095111486,replace('>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(70,'01MBH6SKSZW95Z08XQ7R5X',1799095111487,replace('>	CreateTrip\n<	TripCreated\n>	BookFlight\n>	BookHotel\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(71,'01MBH6SHRP7VJ6FYGCYMQ1',1799095111488,replace('<	HotelCancelled\n>	UpdateTrip	"cancelling: flight_cancelled"\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(72,'01MBH6SKSZW95Z08XQ7R5X',1799095111488,replace('operator	MoveTripDeadline	"to 2027-01-04T20:38:33Z"	"operator"\n<	TripDeadlineMoved\n>	UpdateTrip\n','\n',char(10)));
INSERT INTO sagakit_history VALUES(73,'01MBH6SKSZW95Z08XQ7R5X',1799095111488,replace('<	FlightBooked	"SBX-08XQ7R5X-1"\n>	UpdateTrip\n','\n',char(10)));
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
INSERT INTO sagakit_database VALUES('a577f32b56e6a536');
CREATE TABLE sagakit_subscribers (
    owner  TEXT NOT NULL,
    kind   TEXT NOT NULL,
    holder INTEGER NOT NULL,
    PRIMARY KEY (owner, kind, holder)
) STRICT, WITHOUT ROWID;
INSERT INTO sagakit_subscribers VALUES('car','',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('extra','',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('flight','',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('hotel','',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('mail','.retired',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('mail.inbox','.retired',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('payment','',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('sagakit.outbox','',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip','',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.broadcast','',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarBooked',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarCancelRefused',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarCancelled',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarChanged',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarHeld',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarMissing',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarRejected',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarStuck',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarUpdated',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','CarWithdrawn',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraBooked',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraCancelRefused',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraCancelled',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraChanged',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraHeld',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraMissing',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraRejected',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraStuck',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraUpdated',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','ExtraWithdrawn',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightBooked',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightCancelRefused',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightCancelled',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightChanged',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightHeld',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightMissing',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightRejected',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightStuck',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightUpdated',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','FlightWithdrawn',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelBooked',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelCancelRefused',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelCancelled',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelChanged',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelHeld',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelMissing',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelRejected',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelStuck',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelUpdated',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','HotelWithdrawn',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentAuthorized',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentCaptureDeclined',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentCaptured',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentDeclined',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentDisputed',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentNeedsAction',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentRefundFailed',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentRefunded',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentRefused',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentUpdated',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','PaymentVoided',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripCancelRequested',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripChangeRequested',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripCreated',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripDeadlineMoved',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripErased',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripResolved',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripRestored',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('trip.inbox','TripRetryRequested',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('webhook','.retired',764195924655406037);
INSERT INTO sagakit_subscribers VALUES('webhook.inbox','.retired',764195924655406037);
CREATE TABLE trips_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO trips_migrations VALUES(1,0,1,'2027-01-04 20:38:28');
INSERT INTO trips_migrations VALUES(2,1,1,'2027-01-04 20:38:28');
INSERT INTO trips_migrations VALUES(3,2,1,'2027-01-04 20:38:28');
INSERT INTO trips_migrations VALUES(4,3,1,'2027-01-04 20:38:28');
INSERT INTO trips_migrations VALUES(5,4,1,'2027-01-04 20:38:28');
INSERT INTO trips_migrations VALUES(6,5,1,'2027-01-04 20:38:28');
CREATE TABLE trips (
    seq             INTEGER PRIMARY KEY,
    id              TEXT    NOT NULL UNIQUE,
    idempotency_key BLOB,
    fingerprint     BLOB,
    status          TEXT    NOT NULL,
    attention       TEXT    NOT NULL DEFAULT '',
    reference       TEXT    NOT NULL,
    names           TEXT    NOT NULL,
    created_at      INTEGER NOT NULL,
    settled_at      INTEGER NOT NULL DEFAULT 0,
    papers          TEXT    NOT NULL
) STRICT;
INSERT INTO trips VALUES(1,'01MBH6SGQ3TT59YAC1M375',X'6b',X'b79c768a44aae8d0404c11c0c837825c','aborted','','','',1799095108323,1799095108326,'{}');
INSERT INTO trips VALUES(2,'01MBH6SGQ7MHT0XDCD2EHM',NULL,NULL,'confirmed','','',' zoe',1799095108327,1799095108330,'{"customer":{"name":"Zoë","email":"zoe@example.com"}}');
INSERT INTO trips VALUES(3,'01MBH6SGQBJATS5NEAJEGM',NULL,NULL,'completed','','','',1799095108331,1799095108333,'{}');
INSERT INTO trips VALUES(4,'01MBH6SHR1Z58925W6BS3X',NULL,NULL,'cancelled','','','',1799095109377,1799095109381,'{}');
INSERT INTO trips VALUES(5,'01MBH6SHR6F1R7MPJ3274J',NULL,NULL,'cancelling','hotel: the cancellation was refused: this booking cannot be cancelled','','',1799095109382,1799095109385,'{}');
INSERT INTO trips VALUES(6,'01MBH6SHRH1HDQAZREBJ3A',NULL,NULL,'cancelling','','','',1799095109393,1799095109397,'{}');
INSERT INTO trips VALUES(7,'01MBH6SHRP7VJ6FYGCYMQ1',NULL,NULL,'cancelling','','','',1799095109398,1799095109399,'{}');
INSERT INTO trips VALUES(8,'01MBH6SHRRDJAGHATMQR9P',NULL,NULL,'confirmed','','','',1799095109400,1799095109404,'{}');
INSERT INTO trips VALUES(9,'01MBH6SHRWZ9DND0AZ0AEZ',NULL,NULL,'confirmed','hotel: the supplier has cancelled it','','',1799095109405,1799095109408,'{}');
INSERT INTO trips VALUES(10,'01MBH6SHS5EM72QFP0A5PH',NULL,NULL,'aborting','','','',1799095109413,0,'{}');
INSERT INTO trips VALUES(11,'01MBH6SHS6G7MAQP3DR3QR',NULL,NULL,'pending','','','',1799095109414,0,'{}');
INSERT INTO trips VALUES(12,'01MBH6SKSPBR1VAK7XB65M',NULL,NULL,'pending','','','',1799095111478,0,'{"legs":[{},{"details":{"beds":2}}]}');
INSERT INTO trips VALUES(13,'01MBH6SKSZW95Z08XQ7R5X',NULL,NULL,'pending','','','',1799095111487,0,'{}');
CREATE TABLE trips_terms (
    term TEXT    NOT NULL,
    seq  INTEGER NOT NULL,
    PRIMARY KEY (term, seq)
) STRICT, WITHOUT ROWID;
INSERT INTO trips_terms VALUES('= sbx-08xq7r5x-1',13);
INSERT INTO trips_terms VALUES('= sbx-25w6bs3x-1',4);
INSERT INTO trips_terms VALUES('= sbx-25w6bs3x-2',4);
INSERT INTO trips_terms VALUES('= sbx-25w6bs3x-p',4);
INSERT INTO trips_terms VALUES('= sbx-5neajegm-1',3);
INSERT INTO trips_terms VALUES('= sbx-5neajegm-2',3);
INSERT INTO trips_terms VALUES('= sbx-azrebj3a-1',6);
INSERT INTO trips_terms VALUES('= sbx-azrebj3a-2',6);
INSERT INTO trips_terms VALUES('= sbx-azrebj3a-p',6);
INSERT INTO trips_terms VALUES('= sbx-bs3x-r5yn3',4);
INSERT INTO trips_terms VALUES('= sbx-d0az0aez-1',9);
INSERT INTO trips_terms VALUES('= sbx-d0az0aez-2',9);
INSERT INTO trips_terms VALUES('= sbx-d0az0aez-p',9);
INSERT INTO trips_terms VALUES('= sbx-fygcymq1-1',7);
INSERT INTO trips_terms VALUES('= sbx-fygcymq1-2',7);
INSERT INTO trips_terms VALUES('= sbx-fygcymq1-3',7);
INSERT INTO trips_terms VALUES('= sbx-hatmqr9p-1',8);
INSERT INTO trips_terms VALUES('= sbx-hatmqr9p-2',8);
INSERT INTO trips_terms VALUES('= sbx-hatmqr9p-p',8);
INSERT INTO trips_terms VALUES('= sbx-mpj3274j-1',5);
INSERT INTO trips_terms VALUES('= sbx-mpj3274j-2',5);
INSERT INTO trips_terms VALUES('= sbx-mpj3274j-p',5);
INSERT INTO trips_terms VALUES('= sbx-qfp0a5ph-1',10);
INSERT INTO trips_terms VALUES('= sbx-qfp0a5ph-2',10);
INSERT INTO trips_terms VALUES('= sbx-qp3dr3qr-1',11);
INSERT INTO trips_terms VALUES('= sbx-qp3dr3qr-2',11);
INSERT INTO trips_terms VALUES('= sbx-qp3dr3qr-p',11);
INSERT INTO trips_terms VALUES('= sbx-xdcd2ehm-1',2);
INSERT INTO trips_terms VALUES('= sbx-xdcd2ehm-2',2);
INSERT INTO trips_terms VALUES('= sbx-xdcd2ehm-p',2);
INSERT INTO trips_terms VALUES('= sbx-yac1m375-1',1);
INSERT INTO trips_terms VALUES('= zoe@example.com',2);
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
INSERT INTO trips_terms VALUES('~ zoe zoe',2);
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
INSERT INTO trips_ledger VALUES(1,1799095108330,'01MBH6SGQ7MHT0XDCD2EHM','','charge',45000,'EUR','p','','SBX-XDCD2EHM-P');
INSERT INTO trips_ledger VALUES(2,1799095109381,'01MBH6SHR1Z58925W6BS3X','','charge',45000,'EUR','p','','SBX-25W6BS3X-P');
INSERT INTO trips_ledger VALUES(3,1799095109385,'01MBH6SHR6F1R7MPJ3274J','','charge',45000,'EUR','p','','SBX-MPJ3274J-P');
INSERT INTO trips_ledger VALUES(4,1799095109389,'01MBH6SHR1Z58925W6BS3X','','refund',45000,'EUR','r5yn3','','SBX-BS3X-R5YN3');
INSERT INTO trips_ledger VALUES(5,1799095109397,'01MBH6SHRH1HDQAZREBJ3A','','charge',45000,'EUR','p','','SBX-AZREBJ3A-P');
INSERT INTO trips_ledger VALUES(6,1799095109404,'01MBH6SHRRDJAGHATMQR9P','','charge',45000,'EUR','p','','SBX-HATMQR9P-P');
INSERT INTO trips_ledger VALUES(7,1799095109408,'01MBH6SHRWZ9DND0AZ0AEZ','','charge',45000,'EUR','p','','SBX-D0AZ0AEZ-P');
CREATE TABLE supplier_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO supplier_migrations VALUES(1,0,1,'2027-01-04 20:38:28');
INSERT INTO supplier_migrations VALUES(2,1,1,'2027-01-04 20:38:28');
CREATE TABLE supplier_callbacks (
    supplier    TEXT   NOT NULL,
    id          TEXT   NOT NULL,
    received_at BIGINT NOT NULL,
    PRIMARY KEY (supplier, id)
);
INSERT INTO supplier_callbacks VALUES('hotel','01MBH6SHS1H8Q427W9VVFR',1799095109409);
INSERT INTO supplier_callbacks VALUES('flight','01MBH6SKSVNYN7J5D3X6J9',1799095111483);
INSERT INTO supplier_callbacks VALUES('flight','01MBH6SKSWHMRG0PZ396Y0',1799095111485);
CREATE TABLE people_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO people_migrations VALUES(1,0,1,'2027-01-04 20:38:28');
INSERT INTO people_migrations VALUES(2,1,1,'2027-01-04 20:38:28');
CREATE TABLE people_sessions (
    id         TEXT   NOT NULL PRIMARY KEY,
    key_mark   TEXT   NOT NULL,
    expires_at BIGINT NOT NULL
);
CREATE TABLE people_audit (
    id     TEXT   NOT NULL PRIMARY KEY,
    at     BIGINT NOT NULL,
    actor  TEXT   NOT NULL,
    action TEXT   NOT NULL
);
INSERT INTO people_audit VALUES('01MBH6SHS1QR33SDV545F4',1799095109409,'operator','POST /v1/admin/suppliers/hotel/drop');
INSERT INTO people_audit VALUES('01MBH6SHSCY22540Q3ZCFD',1799095109420,'operator','POST /v1/admin/suppliers/payment/pause');
INSERT INTO people_audit VALUES('01MBH6SKSNHWS5M90WP58S',1799095111477,'operator','POST /v1/admin/suppliers/car/pause');
INSERT INTO people_audit VALUES('01MBH6SKSW6EWJMYVFRFD9',1799095111484,'operator','POST /v1/admin/suppliers/flight/drop');
INSERT INTO people_audit VALUES('01MBH6SKSYPECNSA4GQZYH',1799095111486,'operator','POST /v1/admin/suppliers/flight/drop');
INSERT INTO people_audit VALUES('01MBH6SKT19YDF66TQ7D40',1799095111489,'operator','POST /v1/admin/trips/01MBH6SKSZW95Z08XQ7R5X/deadline');
CREATE TABLE sandbox_migrations (
		id INTEGER PRIMARY KEY AUTOINCREMENT,
		version_id INTEGER NOT NULL,
		is_applied INTEGER NOT NULL,
		tstamp TIMESTAMP DEFAULT (datetime('now'))
	);
INSERT INTO sandbox_migrations VALUES(1,0,1,'2027-01-04 20:38:28');
INSERT INTO sandbox_migrations VALUES(2,1,1,'2027-01-04 20:38:28');
INSERT INTO sandbox_migrations VALUES(3,2,1,'2027-01-04 20:38:28');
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
INSERT INTO sandbox_bookings VALUES('01MBH6SGQ3TT59YAC1M375-1','flight','aborted','cancelled',1,1799095108324,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SGQ3TT59YAC1M375-2','hotel','FULL','rejected',1,1799095108325,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SGQ7MHT0XDCD2EHM-2','hotel','H','booked',1,1799095108329,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SGQ7MHT0XDCD2EHM-1','flight','confirmed','booked',1,1799095108329,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SGQBJATS5NEAJEGM-2','hotel','H','booked',1,1799095108332,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SGQBJATS5NEAJEGM-1','flight','completed','booked',1,1799095108332,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHR1Z58925W6BS3X-1','flight','cancelled','cancelled',1,1799095109379,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHR1Z58925W6BS3X-2','hotel','H','cancelled',1,1799095109379,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHR6F1R7MPJ3274J-1','flight','flagged','cancelled',1,1799095109383,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHR6F1R7MPJ3274J-2','hotel','NOCANCEL','booked',1,1799095109383,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHRH1HDQAZREBJ3A-1','flight','refunding','cancelled',1,1799095109395,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHRH1HDQAZREBJ3A-2','hotel','H','cancelled',1,1799095109395,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHRP7VJ6FYGCYMQ1-1','flight','noticed','cancelled',1,1799095109398,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHRP7VJ6FYGCYMQ1-2','hotel','H','cancelled',1,1799095109398,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHRP7VJ6FYGCYMQ1-3','car','C','booked',1,1799095109398,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHRRDJAGHATMQR9P-2','hotel','H','booked',1,1799095109402,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHRRDJAGHATMQR9P-1','flight','changing','booked',1,1799095109402,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHRWZ9DND0AZ0AEZ-2','hotel','CLOSED','cancelled',1,1799095109406,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHRWZ9DND0AZ0AEZ-1','flight','disrupted','booked',1,1799095109407,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHS5EM72QFP0A5PH-1','flight','aborting','booked',1,1799095109413,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHS5EM72QFP0A5PH-2','hotel','H','booked',1,1799095109415,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHS6G7MAQP3DR3QR-1','flight','capturing','booked',1,1799095109417,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHS6G7MAQP3DR3QR-2','hotel','SLOW','booked',1,1799095109417,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SHS5EM72QFP0A5PH-3','car','SILENT','pending',1,1799095109418,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SKSZW95Z08XQ7R5X-1','flight','pending','booked',1,1799095111487,0);
INSERT INTO sandbox_bookings VALUES('01MBH6SKSZW95Z08XQ7R5X-2','hotel','SILENT','pending',1,1799095111488,0);
CREATE TABLE sandbox_payments (
    id        TEXT   NOT NULL PRIMARY KEY,
    status    TEXT   NOT NULL,
    amount    BIGINT NOT NULL, behaviour TEXT NOT NULL DEFAULT '', asked_at BIGINT NOT NULL DEFAULT 0);
INSERT INTO sandbox_payments VALUES('01MBH6SGQ7MHT0XDCD2EHM-p','captured',45000,'',1799095108328);
INSERT INTO sandbox_payments VALUES('01MBH6SHR1Z58925W6BS3X-p','captured',45000,'',1799095109378);
INSERT INTO sandbox_payments VALUES('01MBH6SHR6F1R7MPJ3274J-p','captured',45000,'',1799095109382);
INSERT INTO sandbox_payments VALUES('01MBH6SHRH1HDQAZREBJ3A-p','captured',45000,'',1799095109394);
INSERT INTO sandbox_payments VALUES('01MBH6SHRRDJAGHATMQR9P-p','captured',45000,'',1799095109401);
INSERT INTO sandbox_payments VALUES('01MBH6SHRWZ9DND0AZ0AEZ-p','captured',45000,'',1799095109405);
INSERT INTO sandbox_payments VALUES('01MBH6SHS6G7MAQP3DR3QR-p','authorized',45000,'',1799095109415);
CREATE TABLE sandbox_refunds (
    payment_id TEXT   NOT NULL,
    id         TEXT   NOT NULL,
    amount     BIGINT NOT NULL,
    status     TEXT   NOT NULL,
    PRIMARY KEY (payment_id, id)
);
INSERT INTO sandbox_refunds VALUES('01MBH6SHR1Z58925W6BS3X-p','01MBH6SHR1Z58925W6BS3X-r5yn3',45000,'refunded');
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
INSERT INTO service_migrations VALUES(1,0,1,'2027-01-04 20:38:28');
INSERT INTO service_migrations VALUES(2,1,1,'2027-01-04 20:38:28');
INSERT INTO service_migrations VALUES(3,2,1,'2027-01-04 20:38:28');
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
INSERT INTO sqlite_sequence VALUES('sagakit_migrations',6);
INSERT INTO sqlite_sequence VALUES('trips_migrations',6);
INSERT INTO sqlite_sequence VALUES('supplier_migrations',2);
INSERT INTO sqlite_sequence VALUES('people_migrations',2);
INSERT INTO sqlite_sequence VALUES('sandbox_migrations',3);
INSERT INTO sqlite_sequence VALUES('service_migrations',3);
CREATE UNIQUE INDEX sagakit_records_id ON sagakit_records (id, owner);
CREATE INDEX sagakit_records_failed ON sagakit_records (id, owner) WHERE failures > 0;
CREATE INDEX sagakit_records_flow ON sagakit_records (flow) WHERE flow <> '';
CREATE INDEX sagakit_history_flow ON sagakit_history (flow);
CREATE INDEX sagakit_inbox_at ON sagakit_inbox (at);
CREATE INDEX sagakit_records_due ON sagakit_records (owner, priority, due, grouped) WHERE due > 0;
CREATE INDEX sagakit_records_stage ON sagakit_records (owner, stage, changed) WHERE stage <> '';
CREATE UNIQUE INDEX trips_key ON trips (idempotency_key) WHERE idempotency_key IS NOT NULL;
CREATE INDEX trips_status ON trips (status);
CREATE INDEX trips_attention ON trips (seq) WHERE attention <> '';
CREATE INDEX trips_created ON trips (created_at);
CREATE INDEX trips_ledger_at ON trips_ledger (at);
CREATE INDEX supplier_callbacks_received ON supplier_callbacks (received_at);
CREATE INDEX people_audit_at ON people_audit (at, id);
CREATE INDEX sandbox_seats ON sandbox_bookings (supplier, code) WHERE seated = 1;
COMMIT;
